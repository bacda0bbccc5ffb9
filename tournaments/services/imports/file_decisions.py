"""Carries a file's play-offs, typed values, lots and expulsions into the entries that it becomes."""

from pairing import Event, standings
from pairing._internal import LOTS, PLAY_OFF, TYPED
from tournaments.models import MAX_ENTRIES, Entry, Tournament
from tournaments.models.entry import MAX_TYPED_VALUE
from tournaments.services.state.decisions import number_drawn
from trf_io._internal import Decisions


def copy_to(entries: dict[int, Entry], tournament: Tournament, event: Event, decided: Decisions) -> None:
    for tpn in decided.expelled:
        entries[tpn].is_expelled, entries[tpn].withdrawn_from = True, event.rounds_paired + 1
    for tpn, value in decided.given.get(TYPED, {}).items():
        entries[tpn].typed_tiebreak = value if abs(value) <= MAX_TYPED_VALUE else None
    stated = decided.given.get(PLAY_OFF, {})
    if places := {tpn: int(place) for tpn, place in stated.items() if 1 <= place <= MAX_ENTRIES}:
        rows = [row for row in standings(event, (), expelled=decided.expelled).rows if row.is_ranked]
        played_on = {row.points for row in rows if row.tpn in places}
        for row in rows:
            if row.points in played_on:
                entries[row.tpn].play_off_points = row.points
                entries[row.tpn].play_off_place = places.get(row.tpn)
    # The file has no seed, so the new keys are handed out in the order in which the lots fell.
    drawn = decided.given.get(LOTS, {})
    keys = sorted((entries[tpn].lot_key for tpn in drawn), key=lambda key: number_drawn(tournament, key))
    for tpn, key in zip(sorted(drawn, key=drawn.__getitem__), keys, strict=True):
        entries[tpn].lot_key = key
