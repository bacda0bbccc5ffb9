"""Spares a busy process the query for each request's stamp, however many tournaments are being followed."""

import math
import threading
from dataclasses import dataclass
from time import monotonic

from tournaments.views.public.page_versions import TournamentStamp, stamp_for_slug, unchanged_slugs

SECONDS_TRUSTED = 0.25  # how long a stamp is reused without a query
SECONDS_UNUSED = 30  # after which a stamp is dropped: longer than the pause between two polls


@dataclass
class _Recent:
    stamp: TournamentStamp
    confirmed_at: float
    used_at: float


class RecentStamps:
    """The stamps that were asked for lately. One query confirms them all, and one that has changed is read again.

    Threads share it, and none waits for another. A race costs only a query.
    """

    def __init__(self) -> None:
        self._by_slug: dict[str, _Recent] = {}
        self._confirmed_at = -math.inf
        self._confirming = threading.Lock()

    def get(self, slug: str) -> TournamentStamp | None:
        """The stamp as it was at most `SECONDS_TRUSTED` ago, or None if there is no such tournament."""
        now = monotonic()
        if now - self._confirmed_at >= SECONDS_TRUSTED and self._confirming.acquire(blocking=False):
            try:
                self._confirm_all(now)
            finally:
                self._confirming.release()
        if (recent := self._by_slug.get(slug)) and now - recent.confirmed_at < SECONDS_TRUSTED:
            recent.used_at = now
            return recent.stamp
        if stamp := stamp_for_slug(slug):
            self._by_slug[slug] = _Recent(stamp, now, now)
        return stamp

    def _confirm_all(self, now: float) -> None:
        held = self._by_slug.copy()
        unchanged = unchanged_slugs(
            {slug: recent.stamp for slug, recent in held.items() if now - recent.used_at < SECONDS_UNUSED}
        )
        for slug, recent in held.items():
            if slug in unchanged:
                recent.confirmed_at = now
            else:
                del self._by_slug[slug]
        self._confirmed_at = now
