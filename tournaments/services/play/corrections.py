"""Correcting a result or the colours in place, under C.04.2 4.3. No round is ever paired again for it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from hashlib import sha256
from operator import attrgetter

from django.utils.translation import gettext as _

from pairing import Colour, Result
from pairing._internal import FORFEITS, Message, listed
from tournaments.formats import format_of
from tournaments.messages import hand_edits, summaries
from tournaments.models import Record, Round, Tournament, User
from tournaments.services.play import results
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import FINAL, Outcome
from tournaments.services.state.boards import Board
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.snapshots import snapshot
from tournaments.services.state.standings import Row, standings_of
from tournaments.services.storage.writer import changing

MAX_REASON = 200


class Reach(StrEnum):
    """What a correction counts for: the three cases of article 4.3."""

    NEXT_PAIRING = "next_pairing"
    LATER_PAIRINGS = "later_pairings"
    RATING = "rating"


@dataclass(frozen=True)
class Correction:
    board: Board
    outcome: Outcome  # by the colours as published, even if `swap` is set
    swap: bool
    reach: Reach
    explanation: str
    warnings: tuple[Message, ...]

    @property
    def before(self) -> Message:
        return _game_text(self.board, self.board.for_rating, self.board.swapped_for_rating)

    @property
    def after(self) -> Message:
        return _game_text(self.board, self.outcome, self.swap)

    @property
    def digest(self) -> str:
        """A digest of everything that the arbiter agrees to."""
        shown = (self.board.id, self.board.outcome.code, self.before, self.after, self.reach, self.warnings)
        return sha256(repr(shown).encode()).hexdigest()


@dataclass(frozen=True)
class Move:
    """One player's place in the standings, without the correction and with it."""

    before: Row
    after: Row


def preview(tournament: Tournament, board_id: int, outcome: Outcome, *, swap: bool = False) -> Correction:
    """What `apply` would do. `swap` means that the player paired as Black had the white pieces."""
    return _plan(tournament, boards.board(tournament, board_id), outcome, swap)


def moves(tournament: Tournament, correction: Correction) -> list[Move]:
    """The players whose points or rank the correction would change, counting every result so far."""
    if correction.reach is Reach.RATING:
        return []
    board, outcome, state = correction.board, correction.outcome, snapshot(tournament)
    colours = (Colour.BLACK, Colour.WHITE) if correction.swap else (Colour.WHITE, Colour.BLACK)
    seats = {board.white.pk: (outcome.white, colours[0]), board.black.pk: (outcome.black, colours[1])}
    players = list(state.event.players)
    for index, player in enumerate(players):
        seat, old = seats.get(state.entries[player.tpn].pk), player.record(board.round_number)
        if seat and old:
            records = list(player.records)
            records[board.round_number - 1] = old._replace(result=seat[0], colour=seat[1])
            players[index] = replace(player, records=tuple(records))
    corrected = replace(state, event=replace(state.event, players=tuple(players)))
    rows_before = {row.entry.pk: row for row in standings_of(state, len(state.rounds)).rows}
    all_moves = [
        Move(rows_before[row.entry.pk], row) for row in standings_of(corrected, len(state.rounds)).rows
    ]
    shown = attrgetter("rank", "points", "is_ranked")
    return [
        move
        for move in all_moves
        if shown(move.before) != shown(move.after) and (move.before.is_ranked or move.after.is_ranked)
    ]


def apply(
    tournament: Tournament,
    board_id: int,
    outcome: Outcome,
    *,
    swap: bool = False,
    seen: str,
    by: User | None,
    reason: str = "",
) -> Correction:
    """Make the correction. `seen` is the preview's digest: if it would now do anything else, it is refused."""
    reason = " ".join("".join(c if c.isprintable() else " " for c in reason).split())
    if len(reason) > MAX_REASON:
        raise Refused(_("Keep the reason to %(most)d characters.") % {"most": MAX_REASON}, "reason")
    with changing(tournament, by) as change:
        white, black = boards.seats(tournament, board_id)
        board = boards.board_of(white, black)
        correction = _plan(tournament, board, outcome, swap)
        if correction.digest != seen:
            raise Refused(_("This game or its deadline has changed since the preview. Look at it again."))
        if correction.reach is Reach.RATING:
            _write_for_rating(white, black, outcome, swap)
            summary = summaries.CORRECTED_FOR_RATING
        else:
            _write(white, black, outcome, swap, by)
            summary = summaries.CORRECTED
        about = {"round": board.round_number, "board": board.number}
        change.note(
            "result.correct",
            summary(before=correction.before, after=correction.after, **about),
            record=board.id,
            before=board.for_rating.code,
            after=outcome.code,
            swapped=swap,
            reach=correction.reach,
            reason=reason,
            **about,
        )
    return correction


def reach_of(tournament: Tournament, settled_in: int, rounds: list[Round]) -> tuple[Reach, str]:
    """How far a correction counts, and why, for a result that came in during that round."""
    published = [round for round in rounds if not round.is_draft]
    about = {"next": settled_in + 1}
    paired = format_of(tournament).last_paired_on_results(len(published))
    if published and not paired:
        why = _("No round is paired from results, so a correction counts for standings and rating alike.")
        return Reach.NEXT_PAIRING, why
    if paired <= settled_in:
        why = _("No later round is published, so a correction counts for standings, pairing and rating.")
        return Reach.NEXT_PAIRING, why
    if not published[settled_in].is_closed:
        why = _(
            "Round %(next)d is being played, and its boards stand. A correction counts for the standings, "
            "for rating and for any later pairing (C.04.2 4.3)."
        )
        return Reach.LATER_PAIRINGS, why % about
    why = _(
        "Round %(next)d is over, so a correction counts for rating only. Standings and pairings keep "
        "what was entered (C.04.2 4.3)."
    )
    return Reach.RATING, why % about


def _plan(tournament: Tournament, board: Board, outcome: Outcome, swap: bool) -> Correction:
    rounds = rounds_of(tournament, drafts=True)
    published = sum(not round.is_draft for round in rounds)
    if board.round_number > published:
        raise Locked(_("Round %(round)d is still a draft.") % {"round": board.round_number})
    if board.outcome.is_open:
        raise Refused(_("This game has no result yet. Enter it first."))
    if outcome not in FINAL:
        raise Refused(_("That is not a result."), "result")
    reach, explanation = reach_of(tournament, board.settled_in, rounds)
    is_as_reported = (outcome, swap) == (board.for_rating, board.swapped_for_rating)
    if is_as_reported and (reach is Reach.RATING or not board.differs_for_rating):
        raise Refused(_("The game is already recorded like that."))
    becomes_a_game = board.outcome.is_forfeit and not outcome.is_forfeit
    paired = format_of(tournament).last_paired_on_results(published)
    warnings = _rematches(tournament, board, paired) if becomes_a_game else []
    changes_pairing = swap or (outcome.white, outcome.black) != (board.outcome.white, board.outcome.black)
    if reach is not Reach.RATING and changes_pairing and len(rounds) > published:
        warnings.append(hand_edits.DRAFT_OUTDATED(round=len(rounds)))
    return Correction(board, outcome, swap, reach, explanation, tuple(warnings))


def _rematches(tournament: Tournament, board: Board, paired: int) -> list[Message]:
    """Warnings for a forfeit that becomes a played game, if the two have been paired again since (3.5)."""
    meetings = tournament.records.filter(entry=board.white, opponent=board.black, round_number__lte=paired)
    warnings = []
    for other in meetings.exclude(pk=board.id).exclude(result__in=FORFEITS).order_by("round_number"):
        warnings.append(hand_edits.MEET_TWICE(round=other.round_number, board=other.board or 0))
        if other.round_number == paired and other.result == Result.PLAYING:
            warnings.append(hand_edits.MAY_STILL_CHANGE())
    return warnings


def _game_text(board: Board, outcome: Outcome, swap: bool) -> Message:
    if swap:
        return listed((board.black.name, outcome.mirrored.message, board.white.name), " ")
    return listed((board.white.name, outcome.message, board.black.name), " ")


def _write(white: Record, black: Record, outcome: Outcome, swap: bool, by: User | None) -> None:
    if swap:
        # Seats have a unique constraint, so White is parked at board 0 during the swap.
        number = white.board
        results.store(white, board=0, colour=Colour.BLACK)
        results.store(black, colour=Colour.WHITE)
        results.store(white, board=number)
        white, black, outcome = black, white, outcome.mirrored
    results.write(white, black, outcome, by)


def _write_for_rating(white: Record, black: Record, outcome: Outcome, swap: bool) -> None:
    first = Colour.BLACK if swap else Colour.WHITE
    for seat, result, colour in ((white, outcome.white, first), (black, outcome.black, first.opposite)):
        results.store(
            seat,
            rating_result="" if result == seat.result else result,
            rating_colour="" if colour == seat.colour else colour,
            rated=outcome.rated,
        )
