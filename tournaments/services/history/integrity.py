"""Checks the rules that span rows, which database constraints cannot express.

Undo and loading a save must pass them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from pairing import Result, UnknownTieBreak
from pairing._internal import FORFEITS, GAMES, allowed_tiebreaks
from tournaments.formats import Feature, format_of
from tournaments.messages import in_words
from tournaments.models import MAX_ENTRIES, Round, Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.state.schedule import rounds_of
from tournaments.services.storage import invitation_pdfs
from tournaments.services.storage.tournament_tables import UNDOABLE_TABLES, table_of


def faults(tournament: Tournament) -> list[str]:
    """Each broken rule, in words. `tournament` must be as it is stored."""
    if dangling := list(_dangling_links(tournament)):
        return dangling
    rounds = rounds_of(tournament, drafts=True)
    names = dict(tournament.entries.values_list("pk", "name"))
    found = [*_faults_of_rounds(tournament, rounds), *_faults_of_records(tournament, rounds, names)]
    found += _faults_of_format(tournament, rounds)
    if tournament.entries.filter(is_expelled=True, withdrawn_from=None).exists():
        found.append(_("An expelled player is not withdrawn."))
    if tournament.invitation_pdf and not invitation_pdfs.of(tournament).exists():
        found.append(_("The invitation’s PDF is no longer kept."))
    if len(names) > MAX_ENTRIES:
        found.append(_("A tournament holds at most %(limit)d players.") % {"limit": MAX_ENTRIES})
    return found


def _dangling_links(tournament: Tournament) -> Iterator[str]:
    for table in UNDOABLE_TABLES.values():
        for column, model in table.links.items():
            if (target := table_of(model)) and model is not Tournament:
                linked = table.rows(tournament.pk).filter(**{f"{column}__isnull": False})
                if linked.exclude(**{f"{column}__in": target.rows(tournament.pk).values("pk")}).exists():
                    about = {"row": table.model._meta.verbose_name, "target": model._meta.verbose_name}
                    yield _("A %(row)s refers to a missing %(target)s.") % about


def _faults_of_rounds(tournament: Tournament, rounds: list[Round]) -> Iterator[str]:
    for number, round in enumerate(rounds, 1):
        about = {"round": number}
        if round.number != number:
            yield _("Round %(round)d is missing.") % about
            return
        if number > tournament.last_round:
            yield _("Round %(round)d comes after the last round.") % about
        if round.is_draft and number < len(rounds):
            yield _("Round %(round)d is a draft, but not the latest round.") % about


def _faults_of_format(tournament: Tournament, rounds: list[Round]) -> Iterator[str]:
    """What the format has no place for. An undo could bring it back from before the format was changed."""
    format = format_of(tournament)
    try:
        allowed_tiebreaks(format.event_format(tournament), tournament.tiebreaks)
    except UnknownTieBreak as error:
        yield in_words(error.args[0])
    if Feature.BYES not in format.features:
        rests = Q(result=Result.ZERO_BYE, round_number__lte=len(rounds))
        if tournament.records.filter(opponent=None).exclude(rests).exists():
            yield _("This format has no byes.")
    if Feature.FORBIDDEN_PAIRS not in format.features and tournament.forbidden_groups.exists():
        yield _("This format has no forbidden pairs.")
    is_partly_published = rounds and (len(rounds) < tournament.last_round or rounds[-1].is_draft)
    if Feature.SCHEDULE in format.features and is_partly_published:
        yield _("The schedule is not whole.")


def _faults_of_records(tournament: Tournament, rounds: list[Round], names: dict[int, str]) -> Iterator[str]:
    records = tournament.records.values_list(
        "entry_id", "round_number", "result", "opponent_id", "colour", "board", named=True
    )
    seats = {(record.entry_id, record.round_number): record for record in records}
    at_board = Counter((r.round_number, r.board) for r in seats.values() if r.opponent_id)
    in_play = {r.round_number for r in seats.values() if r.result == Result.PLAYING}
    drafts = {round.number for round in rounds if round.is_draft}
    for (entry_id, number), record in seats.items():
        if number > tournament.planned_rounds:
            fault = _("the tournament has no such round")
        elif record.result in BOOKABLE_BYES:
            continue
        elif number > len(rounds):
            fault = _("the round is not paired")
        elif not record.opponent_id:
            continue
        elif not _is_one_board(record, seats.get((record.opponent_id, number))):
            fault = _("the opponent's record does not match")
        elif at_board[number, record.board] > 2:
            fault = _("another game has the same board")
        elif number in drafts and record.result != Result.PLAYING:
            fault = _("a draft has no results")
        else:
            continue
        about = {"round": number, "name": names[entry_id], "fault": fault}
        yield _("Round %(round)d, %(name)s: %(fault)s.") % about
    for round in rounds:
        if round.is_closed and round.number in in_play:
            yield _("Round %(round)d is closed, but a game has no result.") % {"round": round.number}


def _is_one_board(one: Any, other: Any) -> bool:
    """Whether two records are the two sides of one game."""
    if other is None or (other.opponent_id, other.board) != (one.entry_id, one.board):
        return False
    results = {Result(one.result), Result(other.result)}
    if results & {Result.PLAYING, Result.POSTPONED}:
        return len(results) == 1
    return results <= GAMES or results <= FORFEITS
