"""Pairs the next round of an event, whatever its format."""

from pairing._engine import Pairing, Progress
from pairing._event import Event
from pairing._formats import rules_of
from pairing._search_limits import DEFAULT_LIMITS, Limits


def pair(
    event: Event, *, limits: Limits = DEFAULT_LIMITS, progress: Progress | None = None, explain: bool = False
) -> Pairing:
    """Pair the round after the last one in which anyone has an opponent.

    Raises InvalidEvent, NoLegalPairing or LimitReached; part of a round is never returned. `progress` is called after
    each bracket with the number of players placed and their total. `explain` adds each floater's reason to the log,
    which takes one more pairing of that floater's bracket. A round robin needs no search, and none of the options.
    """
    return rules_of(event.format).next_round(event, limits, progress, explain)
