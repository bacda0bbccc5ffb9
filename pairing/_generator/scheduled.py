"""Plays a random tournament whose rounds all follow from the field, such as a round robin."""

from dataclasses import replace

from pairing._engine import Board, Pairing
from pairing._event import Record, Result
from pairing._formats import rules_of
from pairing._generator.simulation import Simulation


class ScheduledSimulation(Simulation):
    """The numbers are drawn by lot. Nobody leaves the schedule: a player who withdraws forfeits what remains."""

    odd_one_out = Record(Result.ZERO_BYE)

    def play(self, pairing: Pairing) -> None:
        super().play(pairing)
        left = frozenset(tpn for tpn, rounds in self._present.items() if pairing.round not in rounds)
        if format := rules_of(self.event.format).with_withdrawn(self.event.format, left):
            self.event = replace(self.event, format=format)

    def _random_ratings(self) -> list[int]:
        return self._dice.shuffled(super()._random_ratings())

    def _random_absences(self, round_number: int) -> dict[int, Record]:
        return {}

    def _settled_boards(self, pairing: Pairing) -> dict[Board, tuple[Result, Result]]:
        def result(tpn: int) -> Result:
            return Result.FORFEIT_WIN if pairing.round in self._present[tpn] else Result.FORFEIT_LOSS

        results = {board: (result(board.white), result(board.black)) for board in pairing.boards}
        forfeited = {board: both for board, both in results.items() if Result.FORFEIT_LOSS in both}
        others = tuple(board for board in pairing.boards if board not in forfeited)
        return forfeited | super()._settled_boards(replace(pairing, boards=others))
