"""Spares a busy process the query for each request's stamp, however many tournaments are being followed."""

import math
import threading
from collections import deque
from dataclasses import dataclass
from time import monotonic

from django.conf import settings

from tournaments.views.public.page_versions import Stamp, StampKey, unchanged

SECONDS_TRUSTED = 0.25  # how long a stamp is reused without a query
SECONDS_UNCONFIRMED = 0.2  # a little less, so that the others can go on while one thread confirms the stamps
SECONDS_UNUSED = 30  # after which a stamp is dropped: longer than the pause between two polls


@dataclass
class _Recent:
    stamp: Stamp
    confirmed_at: float
    used_at: float


class RecentStamps:
    """The stamps that were asked for lately. One query confirms them all, and one that has changed is read again.

    Threads share it, and none waits for another. A race costs only a query.
    """

    def __init__(self) -> None:
        self._by_key: dict[StampKey, _Recent] = {}
        self._confirmed_at = -math.inf
        self._confirming = threading.Lock()
        self._asked_at: deque[float] = deque(maxlen=settings.BUSY_FROM_REQUESTS_A_SECOND)

    def count_request(self) -> bool:
        """Note a public request, and say whether the process is busy with them. A quiet one must not use `get`."""
        self._asked_at.append(now := monotonic())
        return len(self._asked_at) == self._asked_at.maxlen and now - self._asked_at[0] < 1

    def get(self, key: StampKey) -> Stamp | None:
        """The stamp as it was at most `SECONDS_TRUSTED` ago, or None if there is no such event."""
        now = monotonic()
        if now - self._confirmed_at >= SECONDS_UNCONFIRMED and self._confirming.acquire(blocking=False):
            try:
                self._confirm_all(now)
            finally:
                self._confirming.release()
        if stamp := self._trusted(key, now):
            return stamp
        read, slug = key
        if stamp := read(slug):
            self._by_key[key] = _Recent(stamp, now, now)
        return stamp

    def without_query(self, key: StampKey) -> Stamp | None:
        """What `get` would return if that takes no query, or else None."""
        now = monotonic()
        is_due = now - self._confirmed_at >= SECONDS_UNCONFIRMED and not self._confirming.locked()
        return None if is_due else self._trusted(key, now)

    def _trusted(self, key: StampKey, now: float) -> Stamp | None:
        if (recent := self._by_key.get(key)) and now - recent.confirmed_at < SECONDS_TRUSTED:
            recent.used_at = now
            return recent.stamp
        return None

    def _confirm_all(self, now: float) -> None:
        held = self._by_key.copy()
        confirmed = unchanged(
            {key: recent.stamp for key, recent in held.items() if now - recent.used_at < SECONDS_UNUSED}
        )
        for key, recent in held.items():
            if key in confirmed:
                recent.confirmed_at = now
            else:
                del self._by_key[key]
        self._confirmed_at = now


STAMPS = RecentStamps()
