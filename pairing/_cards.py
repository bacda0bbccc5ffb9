"""Pairing cards: the facts that the rules need about each player who takes part in the coming round."""

from decimal import Decimal
from typing import NamedTuple

from pairing._colour_preference import Preference, preference
from pairing._event import GAMES, ZERO, Event, Player, Result, bonus_after, running_totals, was_in_pairing

DOWN, UP, LEVEL = "d", "u", "-"


class Card(NamedTuple):
    """One player's pairing card."""

    tpn: int
    name: str
    score: Decimal  # with bonus points, and this round's virtual points
    virtual_points: Decimal
    buchholz: Decimal
    sonneborn_berger: Decimal
    opponents: list[int]
    colours: str
    preference: Preference
    floats: str  # in the previous round, and the one before it
    unplayed: int
    may_take_bye: bool
    topscorer: bool
    arrival: int  # the TPN, counting only players who are or have been in a pairing (Dutch 5.2.5)


def pairing_cards(event: Event) -> list[Card]:
    """The cards in TPN order. A player with any record for the coming round sits it out."""
    played = _PlayedRounds(event)
    coming_round = event.rounds_paired + 1
    cards, arrived = [], 0
    for player in sorted(event.players, key=lambda player: player.tpn):
        takes_part = player.record(coming_round) is None
        arrived += takes_part or any(map(was_in_pairing, played.history[player.tpn]))
        if takes_part:
            cards.append(played.card(player, arrived))
    return cards


class _PlayedRounds:
    """The rounds played so far, from which the cards are filled in."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.rounds = event.rounds_paired
        self.points_by_result = points_by_result = event.scoring.points
        self.history = {player.tpn: player.history(self.rounds) for player in event.players}
        self.points_after = {
            tpn: running_totals(history, points_by_result) for tpn, history in self.history.items()
        }
        self.score_before = {player.tpn: self._last_scores(player) for player in event.players}
        self.points_as_opponent = {tpn: self._points_as_opponent(tpn) for tpn in self.history}
        # C2. A half-point bye never bars the pairing-allocated bye, whatever it is worth.
        wins = {result for result in Result if points_by_result[result] >= event.scoring.win}
        self.results_barring_bye = (wins - GAMES - {Result.HALF_BYE}) | {Result.ALLOCATED_BYE}
        # Dutch 1.8
        self.half_of_maximum = self.rounds * event.scoring.win / 2
        self.is_last_round = self.rounds + 1 == event.rounds

    def card(self, player: Player, arrival: int) -> Card:
        points_by_result, points_as_opponent = self.points_by_result, self.points_as_opponent
        points = self.points_after[player.tpn][-1]
        buchholz = sonneborn_berger = ZERO
        opponents, colours, may_take_bye = [], "", True
        for result, opponent, colour, _ in self.history[player.tpn]:
            if opponent and colour and result in GAMES:
                opponents.append(opponent)
                colours += colour
                opposition = points_as_opponent[opponent]
            else:
                may_take_bye = may_take_bye and result not in self.results_barring_bye
                opposition = points  # Burstein 1.7: an unplayed round is a game against oneself
            buchholz += opposition
            sonneborn_berger += points_by_result[result] * opposition
        virtual_points = player.virtual(self.rounds + 1)
        score = self.score_before[player.tpn][self.rounds + 1]
        return Card(
            player.tpn,
            player.name,
            score,
            virtual_points,
            buchholz,
            sonneborn_berger,
            opponents,
            colours,
            preference(colours),
            self._float_received(player, self.rounds) + self._float_received(player, self.rounds - 1),
            self.rounds - len(opponents),
            may_take_bye,
            self.is_last_round and score > self.half_of_maximum,
            arrival,
        )

    def _points_as_opponent(self, tpn: int) -> Decimal:
        """Burstein 1.7: the player's points in their opponents' index. Trailing zero-point byes count as draws."""
        history, last = self.history[tpn], self.rounds
        while last and history[last - 1].result is Result.ZERO_BYE:
            last -= 1
        return self.points_after[tpn][last] + (self.rounds - last) * self.event.scoring.draw

    def _float_received(self, player: Player, number: int) -> str:
        """Dutch 1.4: the float received in that round."""
        if number < 1:
            return LEVEL
        record = self.history[player.tpn][number - 1]
        if record.opponent and record.result in GAMES:
            own, other = self.score_before[player.tpn][number], self.score_before[record.opponent][number]
            return LEVEL if own == other else DOWN if own > other else UP
        gained = (
            record.result is Result.ALLOCATED_BYE
            or self.points_by_result[record.result] > self.event.scoring.loss
        )
        return DOWN if gained else LEVEL

    def _last_scores(self, player: Player) -> dict[int, Decimal]:
        """The player's score before the coming round, and before the two whose floats count."""
        points, numbers = self.points_after[player.tpn], range(max(1, self.rounds - 1), self.rounds + 2)
        if not player.virtual_points and not player.bonus_points:
            return {number: points[number - 1] for number in numbers}
        return {
            number: points[number - 1]
            + player.virtual(number)
            + bonus_after(player, number - 1, for_pairing=True)
            for number in numbers
        }
