"""A registered player's own page, behind their private link."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.forms.base import posted_number
from tournaments.forms.registration import OwnDetailsForm
from tournaments.models import PlayerRequest, Registration
from tournaments.models.round import RESULT_NAMES
from tournaments.services import outbox, rate_limits
from tournaments.services.participants import attendance
from tournaments.services.rate_limits import Rate
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.registration import admission, own_games, player_requests, registrations, terms
from tournaments.services.state.schedule import rounds_published, starts_by_round
from tournaments.views.public.cached_views import VERSION_HEADER
from tournaments.views.visitor_limits import with_retry_after

COOKIE = "entrant"
COOKIE_SECONDS = 365 * 24 * 60 * 60
PER_REGISTRATION = Rate("entrant", burst=60, seconds=10)


def set_key_cookie(response: HttpResponse, page: str, key: str) -> HttpResponse:
    """Store the private link's key in a cookie for this path only, so that a parent's phone can hold several."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, key, COOKIE_SECONDS, path=page, secure=secure, httponly=True, samesite="Lax")
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def my_entry(request: HttpRequest, slug: str, registration_id: int) -> HttpResponse:
    version = _page_version(registration_id)  # read before the page's data, so that no change is missed
    if request.headers.get(VERSION_HEADER) == version:
        return HttpResponse(status=204)
    key = request.GET.get("key")
    registration = registrations.holder(
        slug, registration_id, request.COOKIES.get(COOKIE, "") if key is None else key
    )
    if key is not None:
        # Redirect to the URL without the key, so that no page can leak it in a Referer header.
        response: HttpResponse = redirect(request.path)
        response["Referrer-Policy"] = "no-referrer"
        return set_key_cookie(response, request.path, key) if registration else response
    if registration is None:
        return render(request, "public/dead_link.html", status=404)
    timezone.activate(registration.tournament.zone)
    if request.POST.get("do") == "forget":
        response = redirect("front")
        response.delete_cookie(COOKIE, request.path)
        return response
    form, refused = None, None
    if request.method == "POST":
        form = OwnDetailsForm(request.POST) if request.POST.get("do") == "details" else None
        try:
            rate_limits.spend((PER_REGISTRATION, str(registration.pk)))
            _apply_action(request, registration, form)
            return redirect(request.path)
        except Refused as refusal:
            if form is None:
                messages.error(request, str(refusal))
                return redirect(request.path)
            form.refuse(refusal)
            messages.error(request, _("Your details were not saved."))
            refused = refusal
    context = _page_context(request, registration, form) | {
        "page_version": version,
        "is_refused": bool(refused),
    }
    return with_retry_after(render(request, "public/my_entry.html", context), refused)


def _page_version(registration_id: int) -> str:
    """A digest of all that the page shows, in one query.

    The revision is not enough, since requests, payment and the waiting list do not raise it.
    """
    in_line = Count(
        "tournament__registrations", filter=Q(tournament__registrations__state=Registration.State.WAITING)
    )
    rows = Registration.objects.filter(pk=registration_id).values_list(
        "pk",
        "tournament__revision",
        "state",
        "paid",
        "fee_class",
        "fee",
        "amount_paid",
        "link",
        "requests",
        "requests__is_declined",
    )
    state = list(rows.annotate(in_line=in_line).order_by("requests__pk"))
    return salted_hmac("entrant-edition", repr(state), algorithm="sha256").hexdigest()[:20]


def _apply_action(request: HttpRequest, registration: Registration, form: OwnDetailsForm | None) -> None:
    posted, chosen = request.POST, request.POST.get("do")
    if form is not None:
        details = form.changes()
        if form.errors:
            raise InvalidFields({"": _("That was not saved.")})
        contact = {name: details.pop(name) for name in ("email", "phone") if name in details}
        address = admission.clean_values(details, contact).get("email", registration.email)
        if address != registration.email:
            rate_limits.spend(*outbox.mailbox_limit(address))
        with form.saving(registration, only=contact):
            waits = player_requests.complete(registration, details, contact | {"language": get_language()})
        messages.success(request, _("Your new details wait for the arbiter.") if waits else _("Saved."))
    elif chosen == "bye":
        player_requests.ask_for_bye(registration, posted_number(posted, "round"), posted.get("kind", ""))
    elif chosen == "play":
        player_requests.ask_to_play(registration, posted_number(posted, "round"))
    elif chosen == "check_in":
        player_requests.check_in(registration)
    elif chosen == "withdraw":
        player_requests.withdraw(registration)
    elif chosen == "return":
        player_requests.ask_to_return(registration)
    elif chosen == "take_back":
        player_requests.take_back(registration, posted_number(posted, "request"))


def _page_context(
    request: HttpRequest, registration: Registration, form: OwnDetailsForm | None
) -> dict[str, Any]:
    tournament, entry, state = (
        registration.tournament,
        registration.entry,
        registrations.state_of(registration),
    )
    requests = list(registration.requests.all()) if entry else []
    waiting = {asked.kind: asked for asked in requests if not asked.is_declined}
    player = entry or registration
    if form is None:
        values = {name: getattr(player, name) for name in player_requests.OWN_DETAILS}
        values |= waiting[PlayerRequest.Kind.DETAILS].details if PlayerRequest.Kind.DETAILS in waiting else {}
        form = OwnDetailsForm(
            initial=OwnDetailsForm.shown(registration, **{n: str(v or "") for n, v in values.items()})
        )
    byes = (
        player_requests.bye_choices(registration, entry)
        if entry and state == Registration.State.ACCEPTED
        else None
    )
    published = rounds_published(tournament)
    games = own_games.schedule_of(tournament, entry) if entry else []
    next_game = own_games.next_game(games)
    if games:
        record, day = next_game or (None, None)
    else:
        record = own_games.current_record(tournament, entry) if entry else None
        day = starts_by_round(tournament).get(record.round_number) if record else None
    return {
        "tournament": tournament,
        "registration": registration,
        "player": player,
        "standing": state,
        "place": registrations.place_in_line(registration),
        "record": record,
        "day": day,
        "games": games,
        "requests": requests,
        "published": published,
        "has_games_ahead": entry and attendance.has_games_ahead(entry),
        "may_register": not entry
        and state == Registration.State.CANCELLED
        and terms.window(tournament) is terms.Window.OPEN,
        "waiting": waiting,
        "byes": byes,
        "booked": [(number, RESULT_NAMES[kind]) for number, kind in byes.booked] if byes else [],
        "form": form,
        "link": (settings.SITE_URL or request.build_absolute_uri("/")[:-1])
        + (registrations.link_path(registration) or ""),
    }
