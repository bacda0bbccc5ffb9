"""Every player's rank after each closed round, for the chart on a player's card."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from pairing._internal import ranks, rules_of
from tournaments.services.request_slots import give_way_to_saves
from tournaments.services.state import decisions
from tournaments.services.state.snapshots import Snapshot
from trf_io._internal import Decisions


class RoundRanks(NamedTuple):
    source: bytes  # a digest of all that the ranks were worked out from
    by_tpn: Sequence[int]  # 0 for a player who is not ranked


def after_each_round(state: Snapshot, rounds: int, earlier: Sequence[RoundRanks]) -> list[RoundRanks]:
    """The ranks after rounds 1 to `rounds`. Those in `earlier` are reused if their input is the same."""
    event, rules = state.event, state.tournament
    players = [(player.tpn, player.rating, player.bonus_points) for player in event.players]
    not_ranked = sorted(rules_of(event.format).not_ranked(event))
    source = sha256(repr((players, not_ranked, replace(event, players=()), rules.stand_in_rating)).encode())
    known, found = {each.source: each for each in earlier}, []
    for number in range(1, rounds + 1):
        give_way_to_saves()
        records = (player.record(number) for player in event.players)
        source.update(";".join("{} {} {} {}".format(*each) if each else "" for each in records).encode())
        decided = decisions.after_round(state, number)
        source.update(repr(decided).encode())
        found.append(
            known.get(source.digest()) or RoundRanks(source.digest(), _ranks_after(state, number, decided))
        )
    return found


def _ranks_after(state: Snapshot, number: int, decided: Decisions) -> Sequence[int]:
    (codes, given, expelled), stand_in = decided, state.tournament.stand_in_rating
    by_tpn = ranks(state.event, codes, after=number, unrated_as=stand_in, given=given, expelled=expelled)
    return array("H", [by_tpn.get(tpn, 0) for tpn in range(max(state.entries, default=0) + 1)])
