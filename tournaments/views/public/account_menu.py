"""All that is personal on a tournament's public pages, which fetch it once if `visitor_cookie` is set."""

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from tournaments.services.people import access
from tournaments.views import visitor_cookie

SECONDS_KEPT = 120  # by the browser: so long may it take a new role, or a change on another device, to show


@require_safe
def account_menu(request: HttpRequest) -> HttpResponse:
    """The menu, the link to the desk of `?event=` and any messages. An unknown event is like one without a role.

    On a congress's page the event is a section, and the link leads to the desk of `?congress=`.
    """
    slug, congress = request.GET.get("event", ""), request.GET.get("congress", "")
    which = {"slug": slug, "congress__slug": congress} if congress else {"slug": slug}
    user = request.user
    # Most visitors have no role anywhere, which is much quicker to ask.
    has_desk = access.has_any_role(user) and access.tournaments_of(user).filter(**which).exists()
    response = render(
        request, "public/account_menu.html", {"slug": slug, "congress": congress, "has_desk": has_desk}
    )
    if _may_be_kept(request):
        # Logging in or out, a new form token, a waiting message and a new language each change a cookie.
        patch_vary_headers(response, ["Cookie"])
        patch_cache_control(response, private=True, max_age=SECONDS_KEPT)
    else:
        add_never_cache_headers(response)
    return response


def _may_be_kept(request: HttpRequest) -> bool:
    """Whether the answer has no message, and the cookies that it was asked with need no correction."""
    return (
        request.user.is_authenticated
        and not list(get_messages(request))
        and request.COOKIES.get(settings.CSRF_COOKIE_NAME) == request.META["CSRF_COOKIE"]
        and visitor_cookie.account_language(request) == (request.user.language or visitor_cookie.NO_LANGUAGE)
    )
