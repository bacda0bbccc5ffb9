"""Splits what the site says into sentences that the oracle knows.

A table maps each sentence, without its full stop, to `is_true(before, after, said)`. The first two are facts.
`said` has the sentence's fields and what the action is about, with the `action` itself. A `{name}` also gives
`said.entry`: the action's own entry if that has the name, or else any that has it.
"""

import re
from dataclasses import dataclass
from types import SimpleNamespace

NAME = r"(?:Player \d{3}|[^\W\d]+,? [^\W\d]+)"
MARK = r" \([^()]+\)(?=:)"  # by which the queue tells namesakes apart
RESULT = r"(?:No result|Postponed(?: until \d+ \w+ \d{4})?|[10½+−][-/][10½+−](?: unrated)?)"
ASKED = (
    r"(?:\w+-point bye in round \d|Play round \d after all|Withdrawal|Return to the tournament|Check-in"
    r"|New details|A place)"
)
REQUEST = f"{NAME}(?:{MARK})?: {ASKED}"
FIELDS = {
    **dict.fromkeys(("round", "other_round", "board", "table", "count"), r"\d+"),
    **dict.fromkeys(("name", "other", "white", "black"), NAME),
    **dict.fromkeys(("result", "slip"), RESULT),
    **dict.fromkeys(("game", "was"), f"{NAME} {RESULT} {NAME}"),
    "bye": r"\w+-point bye",
    "names": f"{NAME}(?:; {NAME})*(?:; …)?",
    "rounds": r"\d(?:, \d)*",
    "request": REQUEST,
    "requests": f"{REQUEST}(?:; {REQUEST})*(?:; and \\d+ more)?",
    "asked": ASKED,
    "time": r"\d\d:\d\d",
    "moment": r"\d+ \w+ \d{4}, \d\d:\d\d",
    "words": r"[^.]+",
    **dict.fromkeys(("quoted", "text"), ".+"),
}


@dataclass
class Sentence:
    text: str
    fields: dict
    is_true: object
    is_refusal: bool

    def holds(self, before, after, action):
        said = SimpleNamespace(
            **{**vars(action.about), **self.fields}, action=action, asked_about=action.about
        )
        if "name" not in self.fields:
            return self.is_true(before, after, said)
        entries = {*before.named(said.name), *after.named(said.name)}
        if getattr(action.about, "entry", None) in {*before.entries, *after.entries}:
            entries &= {action.about.entry}
        return any(self.is_true(before, after, SimpleNamespace(**vars(said) | {"entry": e})) for e in entries)


class Oracle:
    def __init__(self, reports, refusals):
        tables = ((reports, False), (refusals, True))
        self.known = [
            (_pattern(t), is_true, refuses) for table, refuses in tables for t, is_true in table.items()
        ]

    def read(self, text):
        """Its sentences. It fails on one that no table has."""
        sentences = []
        while text:
            found = [(match, *rest) for pattern, *rest in self.known if (match := pattern.match(text))]
            assert found, f"The oracle does not know: {text}"
            match, *rest = max(found, key=lambda each: each[0].end())
            fields = {
                name: int(it) if FIELDS[name] == r"\d+" else it for name, it in match.groupdict().items()
            }
            fields |= {
                name: re.sub(MARK, "", fields[name]) for name in fields.keys() & {"request", "requests"}
            }
            sentences.append(Sentence(match[0].strip(), fields, *rest))
            text = text[match.end() :]
        return sentences


def _pattern(template):
    fields = re.sub(
        r"\\\{(\w+)\\\}", lambda field: f"(?P<{field[1]}>{FIELDS[field[1]]})", re.escape(template)
    )
    return re.compile(rf"{fields}(?:\.? |\.?$)")
