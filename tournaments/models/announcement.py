"""A message to the entrants, as `Tournament.announcements` stores it.

They are in the tournament's own row, so that every public page can show the newest without a query.
"""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

MAX_ANNOUNCEMENTS = 20
LONGEST_ANNOUNCEMENT = 1000


class Announcement(NamedTuple):
    id: str  # the same in every section that it went to
    posted_at: datetime
    text: str

    @classmethod
    def from_json(cls, stored: dict[str, str]) -> Announcement:
        return cls(stored["id"], datetime.fromisoformat(stored["posted_at"]), stored["text"])

    def to_json(self) -> dict[str, str]:
        return {"id": self.id, "posted_at": self.posted_at.isoformat(), "text": self.text}
