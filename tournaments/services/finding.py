"""Finding an entry by what an arbiter types in a search box."""

import re

from tournaments.models import Entry
from trf_io.names import fold, latin


class Search:
    """Every word must be in the name, in any order, case or accents. A number is a TPN or an ID."""

    def __init__(self, typed: str) -> None:
        self.words = _words(typed[:200])

    def __bool__(self) -> bool:
        return bool(self.words)

    def finds(self, entry: Entry) -> bool:
        numbers = (str(entry.tpn), str(entry.fide_id), entry.national_id)
        spellings = " ".join(map(_joined, (entry.name, entry.latin_name, latin(entry.name))))
        return all(word in numbers or word in spellings for word in self.words)

    def is_whole_name_of(self, entry: Entry) -> bool:
        return sorted(self.words) == sorted(_words(entry.name))


def _words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,.-]+", fold(text).replace("'", "")) if word]


def _joined(text: str) -> str:
    return " ".join(_words(text))
