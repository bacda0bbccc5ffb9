"""What a history entry stores so that the database can narrow a search: see `services.history.search`.

An entry is worded only when it is shown, so this is not its text in any language. It is the folded words of its
values, such as names, and the codes of its wordings.
"""

import re
from collections.abc import Iterator
from typing import Any

from django.db import models

from pairing._internal import Message, Wording
from tournaments.messages import game_terms, summaries
from tournaments.messages.erased import ERASED, NEUTRAL_NAME
from trf_io._internal import fold

# The wordings that nearly all entries are made of, by code. Stored texts name them, so none may leave this list.
USUAL_WORDINGS = {
    each.code: each
    for module in (summaries, game_terms)
    for each in vars(module).values()
    if isinstance(each, Wording)
}
# Stands for any other wording, and for a value that each language writes in its own way. Any word may be in it.
ANY_WORD = "*"

_RUN = re.compile(r"[^\W\d_]+|\d+")


class SearchTextField(models.TextField):  # type: ignore[type-arg]
    """The search text of a history entry, made as the entry is saved. An `update` of its texts must set it too."""

    def pre_save(self, entry: Any, add: bool) -> str:
        text = search_text(entry.summary, entry.reason, entry.user_name)
        setattr(entry, self.attname, text)
        return text


def search_text(*texts: str) -> str:
    return " ".join(dict.fromkeys(_terms(texts)))


def runs_in(text: str) -> list[str]:
    """The folded text's runs of letters, and its runs of digits."""
    return _RUN.findall(fold(text))


def code_term(code: str) -> str:
    """A wording's code in capitals, so that no folded word is found in it."""
    return f"[{code.upper()}]"


def _terms(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for item in value:
            yield from _terms(item)
    elif not isinstance(value, Message):
        yield from runs_in(str(value))
        if value == NEUTRAL_NAME or ERASED.fullmatch(str(value)):
            yield ANY_WORD
    elif value.code in USUAL_WORDINGS:
        yield code_term(value.code)
        yield from _terms(tuple(value.values.values()))
    else:
        yield ANY_WORD
