"""Checks a round that an arbiter pairs by hand, and proposes one. Breaches are listed, never refused (C.04.2 4.4)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairing._cards import Card, pairing_cards
from pairing._colour_allocation import white_and_black
from pairing._colour_preference import colour_difference
from pairing._engine import Board
from pairing._event import Colour, Event, Result
from pairing._matching.graph import bits, highest, members
from pairing._matching.maximum import Matching
from pairing._messages import Message, Value, Wording
from pairing._reasons import Ground
from pairing._search import SYSTEMS
from pairing._search_limits import Budget, Limits
from pairing._wording import breach_text
from pairing._wording.names import display_name


class Breach(NamedTuple):
    """A rule that the round breaks, and the players concerned."""

    article: str
    tpns: tuple[int, ...]
    message: Message  # the whole sentence, with its article

    def __str__(self) -> str:
        return self.message


def _breach(sentence: Wording, article: str, tpns: tuple[int, ...], **values: Value) -> Breach:
    return Breach(article, tpns, sentence(article=article, **values))


def breaches(event: Event, boards: Sequence[Board], byes: Sequence[int] = ()) -> list[Breach]:
    """The rules that these boards and pairing-allocated byes would break as the event's coming round.

    The absolute criteria, colours and attendance are checked. Score differences are not.
    """
    rules = _RoundRules(event)
    placed = {*byes, *(tpn for board in boards for tpn in board)}
    return [
        *(breach for board in boards for breach in rules.board_breaches(board)),
        *rules.bye_breaches(byes),
        *rules.attendance_breaches(placed),
    ]


def absolute_breaches(event: Event, round_number: int) -> list[Breach]:
    """The absolute rules that a past round breaks: on opponents, runs of colours and the bye. It needs no search."""
    rules, byes = _RoundRules(event.before(round_number)), []
    found: list[Breach] = []
    for player in event.players:
        record = player.record(round_number)
        if record and record.result is Result.ALLOCATED_BYE:
            byes.append(player.tpn)
        elif record and record.opponent and player.tpn < record.opponent:
            if record.colour:
                white_first = 1 if record.colour is Colour.WHITE else -1
                board = Board(*(player.tpn, record.opponent)[::white_first])
            else:  # a forfeit may be recorded without colours
                board, _ = rules.with_colours(rules.cards[player.tpn], rules.cards[record.opponent])
            found += rules.board_breaches(board)
    found += rules.bye_breaches(byes)
    return [breach for breach in found if breach.message.code != breach_text.DUE_WHITE.code]


def proposal(event: Event) -> tuple[list[Board], int | None]:
    """Boards and a bye to start from when the engine finds no legal pairing. As many pairs as possible are legal."""
    rules = _RoundRules(event)
    field, budget = rules.field, Budget(Limits())
    to_pair = bits(field.vertex[p.tpn] for p in event.players if p.record(rules.round) is None)
    bye = None
    if to_pair.bit_count() % 2:
        # Leaving out any one of these does not reduce the number of legal pairs.
        bye_candidates = Matching(field.meets, to_pair, budget).obstacle().exposable
        lowest = highest(bye_candidates & field.may_take_bye or bye_candidates)
        to_pair, bye = to_pair ^ 1 << lowest, field.cards[lowest].tpn
    matching = Matching(field.meets, to_pair, budget)
    rest = members(matching.unmatched)
    pairs = [(v, matching.mate[v]) for v in members(to_pair & ~matching.unmatched) if v < matching.mate[v]]
    pairs += zip(rest[::2], rest[1::2], strict=True)
    return [rules.with_colours(field.cards[a], field.cards[b])[0] for a, b in sorted(pairs)], bye


def cards_by_tpn(event: Event) -> dict[int, Card]:
    """Every player's card, by TPN. The arbiter may seat anyone, so those who were to sit out have cards too."""
    present = tuple(
        replace(player, records=player.records[: event.rounds_paired]) for player in event.players
    )
    return {
        card.tpn: card for card in (*pairing_cards(replace(event, players=present)), *pairing_cards(event))
    }


class _RoundRules:
    """The rules of the coming round, for checking boards and byes that were chosen by hand."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.round = event.rounds_paired + 1
        self.system = SYSTEMS[event.system_for(self.round)]
        self.cards = cards_by_tpn(event)
        self.field = self.system.field(event, self.cards.values())

    def with_colours(self, one: Card, other: Card) -> tuple[Board, Ground]:
        higher, lower = sorted((one, other), key=self.system.rank)
        white, black, ground = white_and_black(higher, lower, self.event.initial_colour)
        return Board(white.tpn, black.tpn), ground

    def board_breaches(self, board: Board) -> Iterator[Breach]:
        white, black = self.cards[board.white], self.cards[board.black]
        pair = tuple(sorted(board))
        first, second = (display_name(self.cards[tpn]) for tpn in pair)
        bars = self.field.bars_between(self.field.vertex[white.tpn], self.field.vertex[black.tpn])
        if Ground.MET in bars:
            history = self.event.by_tpn[white.tpn].history(self.round - 1)
            met = max(
                n for n, record in enumerate(history, 1) if record.is_game and record.opponent == black.tpn
            )
            is_postponed = history[met - 1].result is Result.POSTPONED
            sentence = breach_text.POSTPONED if is_postponed else breach_text.MET
            yield _breach(sentence, "C1, C.04.1 2", pair, first=first, second=second, round=met)
        if Ground.FORBIDDEN in bars:
            yield Breach("forbidden pair, as C1", pair, breach_text.FORBIDDEN(first=first, second=second))
        if Ground.SAME_COLOUR_DUE in bars and white.preference.colour:
            yield _breach(
                breach_text.BOTH_DUE[white.preference.colour], "C3", pair, first=first, second=second
            )

        allocated, ground = self.with_colours(white, black)
        is_allocated = allocated == board
        if not is_allocated:
            article = self.system.reason(ground).article
            yield _breach(
                breach_text.DUE_WHITE, article, pair, name=display_name(black), opponent=display_name(white)
            )
        # The Dutch system's exception to C.04.1 6 and 7, in the last round.
        if not (is_allocated and self.system.topscorers_exempt and (white.topscorer or black.topscorer)):
            yield from _colour_breaches(white, Colour.WHITE)
            yield from _colour_breaches(black, Colour.BLACK)

    def bye_breaches(self, byes: Sequence[int]) -> Iterator[Breach]:
        for tpn in byes:
            if not self.cards[tpn].may_take_bye:
                yield _breach(
                    breach_text.SECOND_BYE, "C2, C.04.1 4", (tpn,), name=display_name(self.cards[tpn])
                )
        if len(byes) > 1:
            yield _breach(breach_text.SEVERAL_BYES, "C.04.1 3", tuple(sorted(byes)), count=len(byes))

    def attendance_breaches(self, placed: set[int]) -> Iterator[Breach]:
        for tpn, card in sorted(self.cards.items()):
            is_due = self.event.by_tpn[tpn].record(self.round) is None
            if is_due and tpn not in placed:
                yield _breach(breach_text.LEFT_OUT, "C.04.1 3", (tpn,), name=display_name(card))
            elif tpn in placed and not is_due:
                yield _breach(breach_text.SITS_OUT, "C.04.2 3.2, 3.3", (tpn,), name=display_name(card))


def _colour_breaches(card: Card, colour: Colour) -> Iterator[Breach]:
    history = card.colours + colour
    surplus = colour_difference(history) * (1 if colour is Colour.WHITE else -1)
    if surplus > 2:
        yield _breach(
            breach_text.COLOUR_SURPLUS[colour],
            "C.04.1 6",
            (card.tpn,),
            name=display_name(card),
            count=surplus,
        )
    if history.endswith(colour * 3):
        yield _breach(breach_text.THIRD_RUNNING[colour], "C.04.1 7", (card.tpn,), name=display_name(card))
