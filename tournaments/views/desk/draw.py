"""The draw of numbers in a format with a schedule, and publishing that schedule or taking it back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import Feature, format_of
from tournaments.forms.draws import NumbersForm
from tournaments.models import Tournament
from tournaments.services import alphabet
from tournaments.services.history import drawn_numbers
from tournaments.services.participants import start_list
from tournaments.services.play import draws, schedules, substitutes
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.state import display_names
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import Frame, page

WAYS = {"lot": draws.by_lot, "restricted": draws.by_restricted_lot, "rating": draws.by_rating}


@desk_view(feature=Feature.SCHEDULE)
def draw(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Show the numbers, and give them in the `way` that is posted. `?typed` asks for the form to type them in."""
    if request.method != "POST":
        return _page(request, tournament)
    way, seen = request.POST.get("way", ""), request.POST.get("seen", "")
    if way == "typed":
        return _store_typed(request, tournament, seen)
    with _saying_the_outcome(request, tournament):
        if way not in WAYS:
            raise Refused(_("Choose how the numbers are drawn."))
        WAYS[way](tournament, by=request.user, seen=seen)
    return redirect("desk_draw", tournament.slug)


@desk_view(feature=Feature.SCHEDULE)
@require_POST
def remove_absent(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    with _saying_the_outcome(request, tournament):
        draws.remove_absent(tournament, by=request.user, seen=request.POST.getlist("seen"))
    return redirect("desk_draw", tournament.slug)


@desk_view(feature=Feature.SCHEDULE)
@require_POST
def publish(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    with _saying_the_outcome(request, tournament):
        schedules.publish(tournament, by=request.user, seen=request.POST.get("seen", ""))
    return redirect("desk_draw", tournament.slug)


@desk_view(feature=Feature.SCHEDULE)
def take_back(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with _saying_the_outcome(request, tournament):
            schedules.take_back(tournament, by=request.user, seen=request.POST.get("seen", ""))
        if tournament.rounds.exists():
            return redirect(request.path)
    if not tournament.rounds.exists():
        return redirect("desk_draw", tournament.slug)
    return page(request, tournament, "take_back_schedule", tab="players", loss=schedules.loss(tournament))


@contextmanager
def _saying_the_outcome(request: MemberRequest, tournament: Tournament) -> Iterator[None]:
    """Say what was done, or why not. A refusal ends here, so that the desk stays with the draw."""
    try:
        with say_what_changed(request, tournament):
            yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def _store_typed(request: MemberRequest, tournament: Tournament, seen: str) -> HttpResponse:
    numbers = NumbersForm(request.POST, list(tournament.entries.all()), {}).numbers()
    try:
        with say_what_changed(request, tournament):
            draws.as_typed(tournament, numbers, by=request.user, seen=seen)
    except InvalidFields as refusal:
        return _page(request, tournament, refusal)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return _page(request, tournament)
    return redirect("desk_draw", tournament.slug)


def _page(request: MemberRequest, tournament: Tournament, refusal: Refused | None = None) -> HttpResponse:
    frame = Frame.read(tournament)
    # Read before the list, so that no change is missed.
    seen, seen_schedule = start_list.digest(tournament), schedules.digest(tournament)
    field = display_names.mark_all(tournament.entries.all())
    replaceable = substitutes.replaceable(tournament) if substitutes.has_numbers(tournament) else []
    context = {
        "tab": "players",
        "part": "draw",
        "entries": field,
        "round_count": format_of(tournament).round_count(tournament),
        "last_draw": drawn_numbers.last_draw(tournament),
        "replaceable": {entry.pk for entry in replaceable},
    }
    if frame.rounds:
        return page(
            request, tournament, "draw_published", frame, **context, free=substitutes.free_number(tournament)
        )
    obstacles, is_drawn = draws.obstacles(tournament), start_list.is_confirmed(tournament)
    is_outdated = bool(tournament.start_list_digest) and not is_drawn
    form = None
    if request.method == "POST" or (not obstacles and (is_outdated or "typed" in request.GET)):
        numbers = drawn_numbers.suggested(tournament, field) if tournament.start_list_digest else {}
        rows = sorted(field, key=lambda entry: numbers[entry.pk]) if numbers else alphabet.by_name(field)
        form = NumbersForm(request.POST or None, rows, numbers)
        if refusal:
            form.refuse(refusal)
    return page(
        request,
        tournament,
        "draw",
        frame,
        **context,
        seen=seen,
        seen_schedule=seen_schedule,
        form=form,
        is_drawn=is_drawn,
        is_outdated=is_outdated,
        obstacles=obstacles,
        absent=draws.absent(tournament),
        not_restricted=draws.objection_to_restricted_lot(field),
        preview=schedules.planned(tournament, field) if is_drawn and not (obstacles or form) else [],
    )
