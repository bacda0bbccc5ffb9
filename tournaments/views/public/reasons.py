"""Why a published round came out as it did: a board's reasons, the search log and the engine's input."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from pairing._explanation.narration import log_text, narrate
from pairing._log import SearchLog
from tournaments.jobs.search import event_of
from tournaments.models import Record, Round, Tournament
from tournaments.views.attachments import attachment
from tournaments.views.public.board_reasons import BoardReasons
from tournaments.views.public.serving import event_page, following, no_result


@following(no_result)
def why(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    round = _published(tournament, number)
    seats = tournament.records.filter(round_number=number, board=board, opponent__isnull=False)
    seated = list(seats.select_related("entry").order_by("-colour", "pk"))
    if len(seated) != 2:
        raise Http404
    context = {"round": round, "board": board, "white": seated[0].entry, "black": seated[1].entry}
    return event_page(request, tournament, "why", tab="round", **context, **_reasons(round, *seated))


@following(no_result)
def log(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published(tournament, number)
    sections = narrate(SearchLog.from_json(round.log)) if round.log else []
    return event_page(request, tournament, "log", tab="round", live=False, round=round, sections=sections)


@following(no_result)
def log_as_text(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published(tournament, number)
    return _download(round, "log.txt", log_text(SearchLog.from_json(round.log)) if round.log else "")


@following(no_result)
def engine_input(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published(tournament, number)
    return _download(round, "input.trf", round.engine_input)


def _published(tournament: Tournament, number: int) -> Round:
    return get_object_or_404(tournament.rounds.exclude(state=Round.State.DRAFT), number=number)


def _reasons(round: Round, white: Record, black: Record) -> dict[str, Any]:
    """Nothing unless the engine itself paired these two. TPNs may have moved since, so entries decide."""
    if not round.log or not round.engine_input:
        return {}
    log = SearchLog.from_json(round.log)
    tpns = {entry_id: int(tpn) for tpn, entry_id in round.entry_ids.items()}
    pair = (tpns.get(white.entry_id, 0), tpns.get(black.entry_id, 0))
    either_way = (pair, pair[::-1])
    board = next((board for board in log.boards if board[:2] in either_way), None)
    bracket = next((each for each in log.brackets if not set(each.pairs).isdisjoint(either_way)), None)
    if board is None or bracket is None:
        return {}
    names = {tpns[pk]: name for pk, name in round.tournament.entries.values_list("pk", "name") if pk in tpns}
    reasons = BoardReasons(log, board, bracket, event_of(round.engine_input, log.system, {}), names)
    return {"reasons": reasons, "sides": [*map(reasons.side, pair)], "has_engine_colours": board[:2] == pair}


def _download(round: Round, ending: str, text: str) -> HttpResponse:
    if not text:
        raise Http404
    return attachment(f"{round.tournament.slug}-round-{round.number}-{ending}", text.encode())
