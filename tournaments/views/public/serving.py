"""The one way in which anything public about a tournament is served: who may see it, the poll, the cache."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.services import access
from tournaments.services.schedule import rounds_of
from tournaments.views.lookup import View, public_tournament
from tournaments.views.public.shelf import PAGES, Copy

EDITION_HEADER = "Burstein-Edition"
_LONGEST_KEPT_ADDRESS = 500
_MOMENTS = ("registration_opens", "registration_closes")  # at which a page changes by itself


def public_view(view: View) -> View:
    """Hand the view its tournament in place of the slug, unless a kept copy or "nothing new" will do.

    The view's answer may depend on the address, the language and the tournament, and on who is logged in.
    """

    @require_safe
    @wraps(view)
    def served(request: HttpRequest, slug: str, **keys: Any) -> HttpResponse:
        found = Tournament.objects.filter(slug=slug).order_by()
        rows = found.values_list("pk", "revision", "club__name", "visibility", *_MOMENTS)
        if not rows:
            raise Http404
        pk, revision, club_name, visibility, *moments = rows[0]
        edition = _edition(pk, revision, club_name, moments)

        def make() -> HttpResponse:
            return view(request, public_tournament(request, slug), **keys)

        # Only someone who was shown this very edition can name it, so the poll need not ask who they are.
        if request.META.get("HTTP_BURSTEIN_EDITION") == edition:
            response, keeping = HttpResponse(status=204), "no-store"
        elif visibility == Tournament.Visibility.PRIVATE or _is_personal(request):
            response, keeping = make(), "private, no-store"
        else:
            response, keeping = _shared(request, edition, make), "private, no-cache"
        response["Cache-Control"] = keeping
        if visibility != Tournament.Visibility.PUBLIC:
            response["X-Robots-Tag"] = "noindex"
        patch_vary_headers(response, ("Accept-Encoding", "Cookie"))
        return response

    return served


def event_page(request: HttpRequest, tournament: Tournament, name: str, /, **context: Any) -> HttpResponse:
    """Render `public/NAME.html` with what the frame of every tournament's page needs."""
    rounds = rounds_of(tournament)
    moments = [getattr(tournament, name) for name in _MOMENTS]
    frame = {
        "tournament": tournament,
        "edition": _edition(tournament.pk, tournament.revision, tournament.club.name, moments),
        "tab": name,
        "rounds": rounds,
        "latest": rounds[-1] if rounds else None,
        "has_desk": request.user.is_authenticated and access.role_of(request.user, tournament) is not None,
    }
    return render(request, f"public/{name}.html", frame | context)


def _edition(pk: int, revision: int, club_name: str, moments: list[datetime | None]) -> str:
    """Neither a club's new name nor the clock raises the revision. A revision could be guessed: this cannot."""
    passed = sum(moment <= timezone.now() for moment in moments if moment)
    return salted_hmac("edition", f"{pk} {revision} {passed} {club_name}", algorithm="sha256").hexdigest()[
        :20
    ]


def _is_personal(request: HttpRequest) -> bool:
    return request.user.is_authenticated or bool(get_messages(request))


def _shared(request: HttpRequest, edition: str, make: Callable[[], HttpResponse]) -> HttpResponse:
    address = request.build_absolute_uri()
    if len(address) > _LONGEST_KEPT_ADDRESS:
        return make()
    key = (edition, get_language(), address)
    if (copy := PAGES.get(key)) is None:
        with PAGES.turn(key):
            if (copy := PAGES.get(key)) is None:
                response = make()
                has_token = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
                if response.status_code != 200 or response.streaming or response.cookies or has_token:
                    return response
                PAGES.put(key, copy := Copy.of(response))
    return copy.answer(request)
