"""The public registration form."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from tournaments.forms.registration import RegistrationForm
from tournaments.models import Registration, Tournament
from tournaments.services import outbox, rate_limits
from tournaments.services.rate_limits import Rate
from tournaments.services.rating_lists.rating_choice import Preference, RatingLists
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, registrations, terms
from tournaments.views import visitor_limits
from tournaments.views.access_checks import public_tournament
from tournaments.views.public.cached_views import event_page
from tournaments.views.public.my_entry import set_key_cookie

# A coach enters a whole team from one browser, and players at a venue share one IP address. A browser that is
# over its own limit uses up no more of the address's limit.
PER_BROWSER = Rate("register-browser", burst=40, seconds=20)
PER_ADDRESS = Rate("register-address", burst=400, seconds=2)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def register(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = public_tournament(request, slug)
    if tournament.registration == Tournament.RegistrationMode.OFF and request.method != "POST":
        raise Http404
    is_htmx, refused = "HX-Request" in request.headers, None
    form = RegistrationForm(request.POST if request.method == "POST" else None, fee_sections=[tournament])
    if form.is_valid():
        try:
            registration = _register(request, tournament, form)
        except Refused as refusal:
            form.refuse(refusal)
            refused = refusal
        else:
            page, _, key = (registrations.link_path(registration) or request.path).partition("?key=")
            return set_key_cookie(HttpResponseClientRedirect(page) if is_htmx else redirect(page), page, key)
    if is_htmx:
        response = render(request, "public/register.html#fields", {"form": form})
    else:
        response = event_page(request, tournament, "register", live=False, form=form, **_terms(tournament))
    return visitor_limits.with_retry_after(response, refused)


def _register(request: HttpRequest, tournament: Tournament, form: RegistrationForm) -> Registration:
    contact = form.contact()
    values = admission.clean_values(
        form.details(), contact
    )  # first, so that a typo does not count towards a limit
    uses = [
        (PER_BROWSER, visitor_limits.browser_of(request)),
        (PER_ADDRESS, visitor_limits.address_of(request)),
    ]
    rate_limits.spend(*uses, *outbox.mailbox_limit(values["email"]))
    rate_limits.delete_full_buckets()
    # The FIDE rating goes into the report, so take it from FIDE's list and not from the entrant.
    listing = (
        RatingLists(Preference.of(tournament)).by_id(Registration(fide_id=values["fide_id"]))
        if values["fide_id"]
        else None
    )
    details = {**form.details(), "fide_rating": listing.fide_rating if listing else None}
    return admission.register(
        tournament,
        details,
        contact,
        form_token=form.cleaned_data["form_token"],
        fee_class=form.chosen_fee_class(),
    )


def _terms(tournament: Tournament) -> dict[str, object]:
    waiting = tournament.registrations.filter(state=Registration.State.WAITING).count()
    free = max(0, terms.free_places(tournament) - waiting)
    return {"window": terms.window(tournament), "free": free, "has_lists": bool(RatingLists(Preference()))}
