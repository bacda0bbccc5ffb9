"""Plays a random tournament, round by round."""

from collections.abc import Iterator
from dataclasses import replace

from pairing._acceleration import with_baku
from pairing._engine import Board, Pairing
from pairing._event import Colour, Event, Player, Record, Result
from pairing._generator.dice import Dice
from pairing._generator.games import RandomGames
from pairing._generator.recipe import BOARD_KINDS, BYE_KINDS, Recipe, check_recipe
from pairing._generator.unusual import UnusualOutcomes


class Simulation:
    """A random tournament in progress.

    `event` is always ready for its next round, with that round's absences booked.
    """

    odd_one_out = Record(Result.ALLOCATED_BYE)

    def __init__(self, recipe: Recipe, seed: int) -> None:
        check_recipe(recipe)
        self.recipe = recipe
        self._dice = dice = Dice(seed)
        self._byes = UnusualOutcomes(BYE_KINDS, recipe, dice)
        self._unusual_boards = UnusualOutcomes(BOARD_KINDS, recipe, dice)
        self._games = RandomGames(recipe.draws, dice)
        colour = Colour.WHITE if dice.random() < 0.5 else Colour.BLACK
        self.event = Event(
            tuple(self._random_players()),
            recipe.rounds,
            system=recipe.system,
            initial_colour=colour,
            scoring=recipe.scoring,
            forbidden=recipe.forbidden,
            format=recipe.format,
        )
        self._present = {player.tpn: self._rounds_present() for player in self.event.players}
        self._advance({})
        if recipe.baku:
            self.event = with_baku(self.event)

    def play(self, pairing: Pairing) -> None:
        """Give the paired round random results, and move on to the next round."""
        records = {pairing.bye: self.odd_one_out} if pairing.bye else {}
        settled = self._settled_boards(pairing)
        for board in pairing.boards:
            white, black = board
            for_white, for_black = settled.get(board) or self._random_results(board)
            records[white] = Record(for_white, black, Colour.WHITE)
            records[black] = Record(for_black, white, Colour.BLACK)
        self._advance(records, pairing.round)

    def _settled_boards(self, pairing: Pairing) -> dict[Board, tuple[Result, Result]]:
        """The boards whose results are not left to chance."""
        return self._unusual_boards.counted(pairing.boards, room=len(pairing.boards))

    def _random_players(self) -> Iterator[Player]:
        for tpn, rating in enumerate(self.recipe.ratings or self._random_ratings(), 1):
            yield Player(tpn, f"Player{tpn:04}, Test", rating)

    def _random_ratings(self) -> list[int]:
        """A rating for each TPN in turn."""
        lowest, highest = self.recipe.lowest_rating, self.recipe.highest_rating
        return sorted((self._dice.integer(lowest, highest) for _ in range(self.recipe.players)), reverse=True)

    def _rounds_present(self) -> range:
        first, last = 1, self.recipe.rounds
        if last > 1 and self._dice.random() < self.recipe.late_entries:
            first = self._dice.integer(2, last // 2 + 1)
        if last > first and self._dice.random() < self.recipe.withdrawals:
            last = self._dice.integer(first, last - 1)
        return range(first, last + 1)

    def _random_results(self, board: Board) -> tuple[Result, Result]:
        if self._dice.random() < self.recipe.forfeits:
            absent = self._dice.random()  # from 0.45 to 0.55, both players forfeit
            return (
                Result.FORFEIT_LOSS if absent < 0.55 else Result.FORFEIT_WIN,
                Result.FORFEIT_LOSS if absent > 0.45 else Result.FORFEIT_WIN,
            )
        white, black = (self.event.by_tpn[tpn].rating for tpn in board)
        return self._unusual_boards.by_chance() or self._games.play(white, black)

    def _random_absences(self, round_number: int) -> dict[int, Record]:
        """The byes of those who sit a round out. At least two players are left to pair."""
        present = [tpn for tpn, rounds in self._present.items() if round_number in rounds]
        byes = self._byes.counted(present, room=len(present) - 2)
        for tpn, rounds in self._present.items():
            if tpn not in byes and len(byes) < self.recipe.players - 2:
                bye = self._byes.by_chance() if round_number in rounds else Result.ZERO_BYE
                byes |= {tpn: bye} if bye else {}
        return {tpn: Record(bye) for tpn, bye in byes.items()}

    def _advance(self, records: dict[int, Record], played: int = 0) -> None:
        """Append the records of round `played`, and book random absences for the round after it."""
        absences = self._random_absences(played + 1) if played < self.recipe.rounds else {}
        players = (
            replace(player, records=(*player.records, *filter(None, (records.get(tpn), absences.get(tpn)))))
            for tpn, player in self.event.by_tpn.items()
        )
        self.event = replace(self.event, players=tuple(players))
