"""Times every request from the moment when it was due, so that a stalled server or generator hides nothing."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable

from benchmarks.load.connection import Answer

now = time.monotonic


async def until(moment: float) -> float:
    await asyncio.sleep(moment - now())
    return moment


def percentile(times: list[float], share: float) -> float:
    return sorted(times)[math.ceil(share * len(times)) - 1]


class Tally:
    """The requests' times and errors, by phase."""

    def __init__(self) -> None:
        self.phases: dict[str, float] = {}  # when each began
        self.errors: Counter[str] = Counter()
        self.put_off = 0  # polls
        self._times: dict[tuple[str, str, str], list[float]] = defaultdict(list)

    def begin(self, phase: str) -> None:
        self.phases[phase] = now()

    async def timed(
        self, who: str, what: str, due: float, asking: Awaitable[Answer], *expected: int
    ) -> Answer | None:
        """Await an answer, and record its time. None after an error.

        A poll that is put off has not been answered yet, so only its last try has a time.
        """
        answer = None
        try:
            answer = await asking
        except (OSError, EOFError, ValueError, KeyError) as error:
            self.errors[f"{who}, {what}: {type(error).__name__}"] += 1
        if answer and answer.status == 204 and "retry-after" in answer.headers:
            self.put_off += 1
        else:
            self.record(who, what, due)
        if answer and answer.status not in expected:
            self.errors[f"{who}, {what}: status {answer.status}"] += 1
            return None
        return answer

    def record(self, who: str, what: str, due: float) -> None:
        """Record the time since `due`, in the phase in which it was due."""
        phase = next((name for name, start in reversed(self.phases.items()) if start <= due), "")
        self._times[phase, who, what].append(1000 * (now() - due))

    def milliseconds(self, phases: list[str], who: str) -> dict[str, list[float]]:
        """One group's times in those phases, by the kind of request."""
        kinds = defaultdict(list)
        for (phase, whose, kind), times in sorted(self._times.items()):
            if phase in phases and whose == who:
                kinds[kind] += times
        return kinds
