"""What the generator knows of an event and of an account."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass
class Event:
    home: str
    round: int  # the latest that is published
    last_round: int
    entries: list[int]


class Account(NamedTuple):
    cookies: dict[str, str]  # as logging in left them
    language: str  # empty if it has none

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())
