"""What the event's games are likely to do to a player's rating."""

from pairing._ratings import RatingChange, likely_k_factor, rating_change
from tournaments.services.state.ages import is_in_age_group
from tournaments.services.state.snapshots import Snapshot
from trf_io._time_control import parse_time_control

_SECONDS_OF_A_STANDARD_GAME = 3600  # for 60 moves


def estimate(for_rating: Snapshot, tpn: int, k: int | None = None) -> RatingChange | None:
    """By FIDE ratings in a FIDE-rated event, and by the event's own otherwise. None without a rated game."""
    tournament, entries = for_rating.tournament, for_rating.entries
    ratings = {tpn: e.fide_rating if tournament.fide_rated else e.rating for tpn, e in entries.items()}
    if not (own := ratings[tpn]):
        return None
    k = k or likely_k_factor(own, junior=is_in_age_group(tournament, entries[tpn], "u18"))
    records = for_rating.event.by_tpn[tpn].history(len(for_rating.rounds))
    change = rating_change(own, records, ratings, k, fast=_is_rapid_or_blitz(tournament.time_control))
    return change if change.games else None


def _is_rapid_or_blitz(time_control: str) -> bool:
    if not (control := parse_time_control(time_control)):
        return False
    seconds = sum(period.seconds for period in control.periods) + 60 * control.periods[0].increment
    return seconds < _SECONDS_OF_A_STANDARD_GAME
