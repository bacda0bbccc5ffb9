"""Texts are marked for translation everywhere, the desk included."""

import ast
import re

from tests.languages.texts import TEMPLATES
from tests.site.programs import ROOT

MARKED_OR_UNSEEN = re.compile(
    r"{% blocktranslate.*?endblocktranslate %}|{% comment.*?endcomment %}|{%.*?%}|{{.*?}}|{#.*?#}"
    r"|<(code|kbd)>.*?</\1>|&amp;\w+=|&\w+;|hx-headers='.*?'|\?\w+=",
    re.DOTALL,
)
READ_ALOUD = re.compile(r'\s(?:title|alt|placeholder|aria-label|hx-confirm)="([^"]*)"')
NAMES = {"Burstein", "Excel"}
SHOWN = {"Refused", "Locked", "StaleResult", "RowsRefused", "ValidationError", "add_error", "success"}


def unmarked_words(template):
    rest = MARKED_OR_UNSEEN.sub(" ", template)
    shown = " ".join([re.sub(r"<[^>]*>", " ", rest), *READ_ALOUD.findall(rest)])
    return set(re.findall(r"[A-Za-z][a-z]+", shown)) - NAMES


def unmarked_messages(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and {getattr(call.func, key, "") for key in ("id", "attr")} & SHOWN:
            for arg in call.args:
                if isinstance(arg, ast.Constant | ast.JoinedStr) and re.search(
                    "[a-z] [a-z]", ast.unparse(arg)
                ):
                    yield ast.unparse(arg)


def test_no_template_has_an_unmarked_word():
    assert unmarked_words('<a title="Go">{% translate "Home" %} now {{ x }}</a>') == {"Go", "now"}
    found = {path: unmarked_words(path.read_text(encoding="utf-8")) for path in TEMPLATES.rglob("*.*")}
    assert {path: words for path, words in found.items() if words} == {}


def test_no_refusal_or_message_is_unmarked():
    assert list(unmarked_messages('Refused("Too late", "name"), Refused(_("Too soon"))')) == ["'Too late'"]
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "tournaments").rglob("*.py"))
    assert [message for source in sources for message in unmarked_messages(source)] == []
