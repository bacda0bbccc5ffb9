"""What the standings take from the arbiter and not from the games: play-offs, typed values, lots and expulsions."""

import hmac
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from pairing import Standings, standings
from pairing._internal import GIVEN_TIEBREAKS, LOTS, PLAY_OFF, TYPED
from tournaments.models import Entry, Tournament
from tournaments.services.state.snapshots import Snapshot
from trf_io._internal import Decisions


class PlayOff(NamedTuple):
    points: Decimal
    players: list[Entry]  # those who took part, in its order
    is_moot: bool


def after_round(state: Snapshot, number: int) -> Decisions:
    """A play-off and lots count only in the final standings. Earlier, lots would tell who wins a tie to come."""
    tournament, entries = state.tournament, state.entries
    codes, is_final = tournament.tiebreaks, is_final_round(state, number)
    given: dict[str, dict[int, Decimal]] = {}
    if PLAY_OFF in codes and is_final and (held := [each for each in play_offs(state) if not each.is_moot]):
        given[PLAY_OFF] = {e.tpn: Decimal(e.play_off_place or 0) for each in held for e in each.players}
    if TYPED in codes:
        given[TYPED] = {tpn: e.typed_tiebreak for tpn, e in entries.items() if e.typed_tiebreak is not None}
    if LOTS in codes and is_final:
        given[LOTS] = {tpn: number_drawn(tournament, entry.lot_key) for tpn, entry in entries.items()}
    in_use = tuple(code for code in codes if code in given or code not in GIVEN_TIEBREAKS)
    return Decisions(in_use, given, _expelled(state))


def shown_in(state: Snapshot, ranked: Standings) -> Decisions:
    """The decisions with the values that the table shows, which tell nothing of the lots that were not needed."""
    given = {
        code: {row.tpn: value for row in ranked.rows if (value := row.values[index]) is not None}
        for index, code in enumerate(ranked.tiebreaks)
        if code in GIVEN_TIEBREAKS
    }
    return Decisions(ranked.tiebreaks, given, _expelled(state))


def is_final_round(state: Snapshot, number: int) -> bool:
    return state.is_finished and number == len(state.rounds)


def number_drawn(tournament: Tournament, lot_key: str) -> Decimal:
    digest = hmac.digest(tournament.lot_seed.encode(), lot_key.encode(), "sha256")
    return Decimal(int.from_bytes(digest[:10]))


def level_groups(state: Snapshot) -> dict[Decimal, list[Entry]]:
    """The ranked players by their points, from the top."""
    groups = defaultdict(list)
    for row in standings(state.event, (), after=len(state.rounds), expelled=_expelled(state)).rows:
        if row.is_ranked:
            groups[row.points].append(state.entries[row.tpn])
    return dict(groups)


def play_offs(state: Snapshot) -> list[PlayOff]:
    """Each is moot once one of its players has other points, or someone has drawn level who was not at the time."""
    stored = defaultdict(list)
    for entry in state.entries.values():
        if entry.play_off_points is not None and entry.play_off_place:
            stored[entry.play_off_points].append(entry)
    groups, found = level_groups(state) if stored else {}, []
    for points, players in sorted(stored.items(), reverse=True):
        level = groups.get(points, [])
        holds = (
            len(level) > 1
            and set(level) >= {entry for entry in players if not entry.is_expelled}
            and all(entry.play_off_points == points for entry in level)
        )
        found.append(PlayOff(points, sorted(players, key=lambda e: e.play_off_place or 0), not holds))
    return found


def _expelled(state: Snapshot) -> frozenset[int]:
    return frozenset(tpn for tpn, entry in state.entries.items() if entry.is_expelled)
