"""A fee class, as `Tournament.fee_classes` stores it."""

from __future__ import annotations

from decimal import Decimal
from typing import Any, NamedTuple

MAX_FEE_CLASSES = 12
LONGEST_CLASS_NAME = 40


class FeeClass(NamedTuple):
    name: str
    amount: Decimal
    late_amount: Decimal | None = None  # in its place from the day in `Tournament.late_fees_from`

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> FeeClass:
        late = stored["late_amount"]
        return cls(stored["name"], Decimal(stored["amount"]), None if late is None else Decimal(late))

    def to_json(self) -> dict[str, Any]:
        late = None if self.late_amount is None else f"{self.late_amount.normalize():f}"
        return {"name": self.name, "amount": f"{self.amount.normalize():f}", "late_amount": late}
