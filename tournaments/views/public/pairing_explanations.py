"""Why a published round came out as it did: a board's or the bye's reasons, the log and the engine's input."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from pairing import Result
from pairing._internal import SearchLog, explain_board, text_of_sections
from tournaments.formats import Feature, offers
from tournaments.jobs.search_process import event_of
from tournaments.models import Record, Round, Tournament
from tournaments.services.state import postponed
from tournaments.views.attachments import attachment
from tournaments.views.log_sections import log_sections
from tournaments.views.public.board_reasons import BoardReasons
from tournaments.views.public.bye_reasons import bye_sentences
from tournaments.views.public.cached_views import cached_public_view, event_page, no_result


@cached_public_view(no_result)
def why(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    round = _published_round(tournament, number)
    seats = tournament.records.filter(round_number=number, board=board, opponent__isnull=False)
    seated = list(seats.select_related("entry").order_by("-colour", "pk"))
    if len(seated) != 2:
        raise Http404
    context = {"round": round, "board": board, "white": seated[0].entry, "black": seated[1].entry}
    return event_page(request, tournament, "why", tab="round", **context, **_board_context(round, *seated))


@cached_public_view(no_result)
def why_bye(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published_round(tournament, number)
    records = tournament.records.filter(round_number=number, result=Result.ALLOCATED_BYE)
    holders = [record.entry for record in records.select_related("entry").order_by("entry__tpn")]
    reasons = _bye_reasons(round)
    byes = [(entry, reasons.get(entry.pk, [])) for entry in holders]
    return event_page(request, tournament, "why_bye", tab="round", round=round, byes=byes)


@cached_public_view(no_result)
def log(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published_round(tournament, number)
    sections = log_sections(round.log)
    return event_page(request, tournament, "log", tab="round", live=False, round=round, sections=sections)


@cached_public_view(no_result)
def log_as_text(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published_round(tournament, number)
    return _download(round, "log.txt", text_of_sections(log_sections(round.log)))


@cached_public_view(no_result)
def engine_input(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _published_round(tournament, number)
    return _download(round, "input.trf", round.engine_input)


def _published_round(tournament: Tournament, number: int) -> Round:
    if not offers(tournament, Feature.SEARCH):
        raise Http404
    return get_object_or_404(tournament.rounds.exclude(state=Round.State.DRAFT), number=number)


def _board_context(round: Round, white: Record, black: Record) -> dict[str, Any]:
    """The context that explains a board, or `{}` if the engine did not pair these two.

    Players are matched by entry id, since their TPNs may have moved since the round was paired.
    """
    if not round.log or not round.engine_input:
        return {}
    log = SearchLog.from_json(round.log)
    tpns = _tpns(round)
    pair = (tpns.get(white.entry_id, 0), tpns.get(black.entry_id, 0))
    before = postponed.with_postponed_games(
        event_of(round.engine_input, log.system, {}), round.tournament, round.number, tpns
    )
    board = explain_board(log, before, *pair)
    if board is None:
        return {}
    has_engine_colours = board.white.facts.tpn == pair[0]
    return {
        "reasons": BoardReasons(log, board, _names(round, log)),
        "explanation": board,
        "sides": [board.white, board.black] if has_engine_colours else [board.black, board.white],
        "has_engine_colours": has_engine_colours,
    }


def _bye_reasons(round: Round) -> dict[int, list[str]]:
    """The sentences about the engine's bye, if it gave one, under the id of the entry that got it."""
    log = SearchLog.from_json(round.log) if round.log else None
    if log is None or log.bye is None:
        return {}
    return {round.entry_ids.get(str(log.bye.tpn), 0): list(bye_sentences(log, log.bye, _names(round, log)))}


def _tpns(round: Round) -> dict[int, int]:
    """The TPNs by entry id, as they were when the round was paired."""
    return {entry_id: int(tpn) for tpn, entry_id in round.entry_ids.items()}


def _names(round: Round, log: SearchLog) -> dict[int, str]:
    """The players' names by the log's TPNs: as they are now, or as logged if the entry is gone."""
    tpns, entries = _tpns(round), round.tournament.entries.values_list("pk", "name")
    logged = {player.tpn: player.name for player in log.players}
    return logged | {tpns[pk]: name for pk, name in entries if pk in tpns}


def _download(round: Round, ending: str, text: str) -> HttpResponse:
    if not text:
        raise Http404
    return attachment(f"{round.tournament.slug}-round-{round.number}-{ending}", text.encode())
