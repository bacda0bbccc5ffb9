"""The limits on a search's time and work, and the budget that enforces them."""

from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The time and work allowed for a search.

    A node is one examination of a player, so the count is the same on any machine.
    """

    seconds: float = 60.0
    nodes: int = 50_000_000


DEFAULT_LIMITS = Limits()
NO_LIMITS = Limits(seconds=float("inf"), nodes=2**62)


class PassedLimit(NamedTuple):
    """The limit that a search passed. The other one is None."""

    nodes: int | None = None
    seconds: float | None = None


class BudgetExhausted(Exception):
    """Raised when a search has passed a limit."""

    def __init__(self, limit: PassedLimit) -> None:
        super().__init__(limit)
        self.limit = limit


class Budget:
    """Counts a search's nodes and seconds against its limits."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.nodes = 0
        self._started = monotonic()

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def spend(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > self.limits.nodes:
            raise BudgetExhausted(PassedLimit(nodes=self.limits.nodes))
        if monotonic() - self._started > self.limits.seconds:
            raise BudgetExhausted(PassedLimit(seconds=self.limits.seconds))
