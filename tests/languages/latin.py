"""Finds the Latin words on a page. In a language with other letters, those were not translated."""

import json
import re
from html.parser import HTMLParser

from tournaments.forms.entry_list import EXAMPLE

READ_ALOUD = {"title", "alt", "placeholder", "label", "hx-confirm", "hx-prompt"} | {
    f"aria-{name}" for name in ("label", "description", "roledescription", "valuetext")
}
# Scripts show any other data attribute, and any other value of JSON, so a new one is read until it is listed here.
DATA_FOR_SCRIPTS = {
    *("changes", "correction", "desk", "event", "lookup", "then"),  # addresses
    *("bye", "csrf", "entry", "follow", "keys", "outbox", "part", "seat", "spellings", "stamp"),
    "revision",  # a digest
    "sections",  # their slugs or addresses
    "unused-in",  # formats, by their codes
}
JSON_FOR_SCRIPTS = {"code", "fill", "layout", "players", "playing", "postponed", "revision"}
SCRIPTS_PLACEHOLDER = re.compile(r"\{\w+\}")
VOID = {"meta", "link", "input", "img", "br", "base", "hr", "col", "wbr"}
VERBATIM = {"textarea", "code", "kbd"}


class _Texts(HTMLParser):
    def __init__(self, markup, language):
        super().__init__()
        self.texts, self._language, self._is_skipped = [], language, [False]
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_other_language = tag != "html" and attrs.get("lang", self._language) != self._language
        is_skipped = self._is_skipped[-1] or is_other_language
        if not is_skipped:
            shown = (value for name, value in attrs.items() if value and _is_shown(name, attrs, tag))
            self.texts += [SCRIPTS_PLACEHOLDER.sub("", value) for value in shown]
        if tag not in VOID:
            self._is_skipped.append(is_skipped or tag in VERBATIM)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._is_skipped.pop()

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.texts += texts_of_json(json.loads(data))
        elif not self._is_skipped[-1]:
            self.texts.append(data)


def _is_shown(name, attrs, tag):
    if attrs[name] == EXAMPLE:  # names to show how a list is pasted
        return False
    if name == "value":
        return tag == "input" and attrs.get("type") in ("submit", "button", "reset")
    return name in READ_ALOUD or (
        name.startswith("data-") and name.removeprefix("data-") not in DATA_FOR_SCRIPTS
    )


def texts_of_html(markup, language):
    """What is shown or read aloud, apart from code and what declares another language."""
    return _Texts(markup, language).texts


def texts_of_json(value):
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in JSON_FOR_SCRIPTS]
    if isinstance(value, list):
        return [text for each in value for text in texts_of_json(each)]
    if not isinstance(value, str):
        return []
    return texts_of_html(value, language="") if value.lstrip().startswith("<") else [value]


def latin_words(response, language, apart_from="Burstein"):
    """The Latin words on a page that should be in this language, but for what the pattern `apart_from` matches."""
    text = " ".join(texts_of_html(response.text, language))
    return set(re.findall(r"[A-Za-z][a-z]+", re.sub(apart_from, " ", text)))
