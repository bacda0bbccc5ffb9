"""The results from which a round robin's tie-breaks are calculated (C.07 15.2)."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from pairing._event import ZERO, Event, Record, counted_history
from pairing._tiebreaks.table import Table


class RoundRobinTable(Table):
    """Article 16 does not apply: a forfeit is a game, no score is adjusted, and a rest is no round at all."""

    forfeits_are_games = True
    orders_before_all_have_met = True

    def __init__(self, event: Event, rounds: int, cycles: int, not_ranked: frozenset[int]) -> None:
        ranked = tuple(player for player in event.players if player.tpn not in not_ranked)
        records = {player.tpn: counted_history(player, rounds, not_ranked) for player in ranked}
        scoring = replace(event.scoring, zero_bye=ZERO)  # a rest is recorded as that bye
        super().__init__(replace(event, players=ranked, scoring=scoring), rounds, records)
        self._games_each = cycles * (len(ranked) - 1)

    @cached_property
    def adjusted_scores(self) -> dict[int, Decimal]:
        return self.scores

    @property
    def rounds_for_koya(self) -> int:
        return self._games_each

    def counted_rounds(self, tpn: int) -> list[tuple[int, Record]]:
        return [(number, record) for number, record in super().counted_rounds(tpn) if record.opponent]
