"""The public registration form, of a tournament or of a whole congress."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from tournaments.forms.registration import CongressRegistrationForm, RegistrationForm
from tournaments.models import Registration, Tournament
from tournaments.services import outbox, rate_limits
from tournaments.services.rate_limits import Rate
from tournaments.services.rating_lists.rating_choice import Preference, RatingLists
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, registrations, section_offers
from tournaments.views import visitor_limits
from tournaments.views.access_checks import public_sections, public_tournament
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.public.cached_views import event_page
from tournaments.views.public.congress_pages import congress_page
from tournaments.views.public.my_entry import set_key_cookie

# A coach enters a whole team from one browser, and players at a venue share one IP address. A browser that is
# over its own limit uses up no more of the address's limit.
PER_BROWSER = Rate("register-browser", burst=40, seconds=20)
PER_ADDRESS = Rate("register-address", burst=400, seconds=2)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def register(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = public_tournament(request, slug)
    form = RegistrationForm(request.POST if request.method == "POST" else None, sections=[tournament])
    return _answer(request, form, partial(event_page, request, tournament, "register"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def register_for_congress(request: HttpRequest, slug: str) -> HttpResponse:
    sections = public_sections(request, slug)
    form = CongressRegistrationForm(request.POST if request.method == "POST" else None, sections=sections)
    return _answer(request, form, partial(congress_page, request, sections, "register"))


@never_cache
@require_safe
@cpu_throttled
def section_choice(request: HttpRequest, slug: str) -> HttpResponse:
    """The form's list of sections, for the details that have been typed so far."""
    sections = public_sections(request, slug)
    if sections[0].registration == Tournament.RegistrationMode.OFF:
        raise Http404
    offers = section_offers.offers_of(sections, request.GET)
    context = {"offers": offers, "chosen": request.GET.get("section"), "is_scripted": True}
    return render(request, "public/congress/section_choice.html#options", context)


def _answer(request: HttpRequest, form: RegistrationForm, page: Callable[..., HttpResponse]) -> HttpResponse:
    """Register the entrant and lead them to their own page, or else show the form: in `page`, or its fields alone."""
    if form.sections[0].registration == Tournament.RegistrationMode.OFF and request.method != "POST":
        raise Http404
    is_htmx, refused = "HX-Request" in request.headers, None
    if form.is_valid():
        try:
            registration = _register(request, form.chosen_section(), form)
        except Refused as refusal:
            form.refuse(refusal)
            refused = refusal
        else:
            path, _, key = (registrations.link_path(registration) or request.path).partition("?key=")
            return set_key_cookie(HttpResponseClientRedirect(path) if is_htmx else redirect(path), path, key)
    offers = section_offers.offers_of(form.sections, request.POST)
    context = {"form": form, "offers": offers, "is_scripted": is_htmx}
    if is_htmx:
        response = render(request, "public/register.html#fields", context)
    else:
        response = page(live=False, **context, **_terms(offers))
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


def _terms(offers: list[section_offers.Offer]) -> dict[str, object]:
    still_open = [offer for offer in offers if offer.is_open]
    return {
        "window": section_offers.widest_window(offers),
        "free": sum(offer.places_left for offer in still_open),
        "searched": still_open[0].section if still_open else None,  # whose kind of rating the search shows
        "has_lists": bool(RatingLists(Preference())),
    }
