"""One tournament, as its players follow it."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse

from tournaments.models import Round, Tournament
from tournaments.services import boards
from tournaments.services.places import Place, by_name, places
from tournaments.services.schedule import rounds_of
from tournaments.services.snapshots import snapshot
from tournaments.services.standings import standings_of
from tournaments.views.public.serving import event_page, public_view
from tournaments.views.tables import chosen_standings


@public_view
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    address = request.build_absolute_uri(tournament.get_absolute_url())
    days = enumerate(tournament.round_dates[: tournament.last_round], 1)
    schedule = [(number, date.fromisoformat(day)) for number, day in days if day]
    entries = tournament.entries.all()
    return event_page(request, tournament, "event", entries=entries, address=address, schedule=schedule)


@public_view
def pairings(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = published_round(tournament, number)
    return event_page(request, tournament, "round", round=round, route="round", sheet=published_sheet(round))


@public_view
def pairings_by_name(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = published_round(tournament, number)
    shown = everyones_places(round)
    return event_page(request, tournament, "round", round=round, route="round_by_name", places=shown)


@public_view
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "standings", **chosen_standings(request, tournament))


@public_view
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    state = snapshot(tournament)
    closed = {str(round.number): round.number for round in state.rounds if round.is_closed}
    asked = request.GET.get("round")
    if asked and asked not in closed:
        raise Http404
    table = standings_of(state, closed[asked] if asked else None)
    numbers = range(1, table.after_round + 1)
    return event_page(
        request, tournament, "crosstable", state=state, table=table, numbers=numbers, closed=closed.values()
    )


def published_round(tournament: Tournament, number: int | str) -> Round:
    for round in rounds_of(tournament):
        if str(round.number) == str(number):
            return round
    raise Http404


def published_sheet(round: Round) -> boards.Sheet:
    sheet = boards.sheet(round)
    # Boards are read by their round's number: if it was unpaired meanwhile, these may be a new draft's.
    if not Round.objects.filter(pk=round.pk).exclude(state=Round.State.DRAFT).exists():
        raise Http404
    return sheet


def everyones_places(round: Round) -> list[Place]:
    """In the order of the alphabet, without those who had not yet come or had already left."""
    listed = places(round, by_name(round.tournament.entries.all()))
    return [place for place in listed if place.opponent or place.entry.is_entered_for(round.number)]
