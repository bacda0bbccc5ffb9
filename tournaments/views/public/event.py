"""One tournament, as its players follow it."""

from django.http import Http404, HttpRequest, HttpResponse

from pairing import Result
from tournaments.models import Tournament
from tournaments.services import boards
from tournaments.services.cards import card
from tournaments.services.schedule import rounds_of
from tournaments.services.snapshots import snapshot
from tournaments.services.standings import standings_of
from tournaments.views.public.serving import event_page, public_view
from tournaments.views.tables import chosen_standings


@public_view
def overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "event", **{"entries": tournament.entries.all()})


@public_view
def pairings(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    shown = next((round for round in rounds_of(tournament) if round.number == number), None)
    if shown is None:
        raise Http404
    return event_page(request, tournament, "round", **{"round": shown, "sheet": boards.sheet(shown)})


@public_view
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return event_page(request, tournament, "standings", **chosen_standings(request, tournament))


@public_view
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    state = snapshot(tournament)
    table = standings_of(state)
    # Places can be shared, so opponents are named by their row.
    row_numbers = {row.entry.pk: number for number, row in enumerate(table.rows, 1)}
    grid = []
    for row in table.rows:
        lines = card(state, row.entry.tpn, table.after_round)
        grid.append((row, [(line, line.opponent and row_numbers[line.opponent.pk]) for line in lines]))
    context = {"table": table, "grid": grid, "numbers": range(1, table.after_round + 1)}
    return event_page(request, tournament, "crosstable", **context)


@public_view
def player(request: HttpRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    state = snapshot(tournament)
    table = standings_of(state)
    row = next((row for row in table.rows if row.entry.pk == entry_id), None)
    if row is None:
        raise Http404
    context = {
        "entry": row.entry,
        "table": table,
        "row": row,
        "tiebreaks": list(zip(table.tiebreaks, row.tiebreaks, strict=True)),
        "lines": card(state, row.entry.tpn, len(state.rounds)),
        "seat": row.entry.records.filter(round_number=len(state.rounds), result=Result.PLAYING).first(),
    }
    return event_page(request, tournament, "player", **context)
