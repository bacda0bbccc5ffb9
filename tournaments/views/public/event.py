"""One tournament, as its players follow it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from pairing import Result
from tournaments.models import Tournament
from tournaments.services import access, boards
from tournaments.services.cards import card
from tournaments.services.schedule import rounds_of
from tournaments.services.snapshots import snapshot
from tournaments.services.standings import standings_of
from tournaments.views.lookup import public_tournament
from tournaments.views.tables import chosen_standings


@require_safe
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = public_tournament(request, slug)
    return _page(request, tournament, "event", {"entries": tournament.entries.all()})


@require_safe
def pairings(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    tournament = public_tournament(request, slug)
    shown = next((round for round in rounds_of(tournament) if round.number == number), None)
    if shown is None:
        raise Http404
    return _page(request, tournament, "round", {"round": shown, "sheet": boards.sheet(shown)})


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = public_tournament(request, slug)
    return _page(request, tournament, "standings", chosen_standings(request, tournament))


@require_safe
def crosstable(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = public_tournament(request, slug)
    state = snapshot(tournament)
    table = standings_of(state)
    # Places can be shared, so opponents are named by their row.
    row_numbers = {row.entry.pk: number for number, row in enumerate(table.rows, 1)}
    grid = []
    for row in table.rows:
        lines = card(state, row.entry.tpn, table.after_round)
        grid.append((row, [(line, line.opponent and row_numbers[line.opponent.pk]) for line in lines]))
    context = {"table": table, "grid": grid, "numbers": range(1, table.after_round + 1)}
    return _page(request, tournament, "crosstable", context)


@require_safe
def player(request: HttpRequest, slug: str, entry_id: int) -> HttpResponse:
    tournament = public_tournament(request, slug)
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
    return _page(request, tournament, "player", context)


def _page(request: HttpRequest, tournament: Tournament, name: str, context: dict[str, Any]) -> HttpResponse:
    rounds = rounds_of(tournament)
    frame = {
        "tournament": tournament,
        "tab": name,
        "rounds": rounds,
        "latest": rounds[-1] if rounds else None,
        "has_desk": access.role_of(request.user, tournament) is not None,
    }
    return render(request, f"public/{name}.html", frame | context)
