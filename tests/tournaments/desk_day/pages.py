"""Reads what an answer tells its visitor, and the values that a page would send back."""

import html
import json
import re

from django.contrib.messages import get_messages

from tests.tournaments.views.reading import words

NOTICE = re.compile(r'<(p|span) ([^>]*(?:role="(?:alert|status)"|_error")[^>]*)>(.*?)</\1>', re.DOTALL)


def messages_in(response):
    """The notices that the next page would show, and any in the answer itself."""
    said = [str(message) for message in get_messages(response.wsgi_request)]
    kind = response.get("Content-Type", "")
    if "json" in kind:
        said.append(response.json()["refusal"])
    elif "text/plain" in kind:
        said.append(response.text)
    elif response.status_code == 200:
        found = NOTICE.findall(response.text)
        said += [words(text) for _tag, attributes, text in found if " hidden" not in attributes]
    return list(filter(None, said))


def next_step_in(bar):
    parts = (
        r'<strong>.*?</strong>|<span class="muted".*?</span>|<p id="blockers".*?</p>|<a class="fault".*?</a>'
    )
    return " ".join(map(words, re.findall(parts, bar.text, re.DOTALL)))


def standing_in(own_page):
    standing = re.search(
        r"</header>\s*(<p[ >].*?</p>)", own_page.text.partition("entrant-page")[2], re.DOTALL
    )[1]
    return " ".join(map(words, [standing, *re.findall(r"<li><div>.*?</div>", own_page.text, re.DOTALL)]))


def values_of(name, page):
    return [html.unescape(value) for value in re.findall(rf'name="{name}" value="([^"]*)"', page.text)]


def choices_of(name, page):
    select = re.search(rf'<select name="{name}".*?</select>', page.text, re.DOTALL)
    return re.findall(r'<option value="([^"]+)"', select[0]) if select else []


def count_in(pattern, page):
    """The number that the pattern's group finds, or 0 if the page does not say that."""
    return int(found[1]) if (found := re.search(pattern, words(page.text))) else 0


def boards_in(page):
    """What a page's script knows of each game, by the id of White's record."""
    scripts = re.findall(r'<script[^>]*type="application/json"[^>]*>(.*?)</script>', page.text, re.DOTALL)
    return {board["id"]: board for each in scripts for board in json.loads(each).get("boards", ())}


def form_fields(page, address):
    """The hidden fields of the page's form whose action ends so. "" is for a form that names no action."""
    action = rf' action="[^"]*{address}"' if address else "(?! action)"
    forms = re.findall(rf'<form [^>]*method="post"{action}.*?</form>', page.text, re.DOTALL)
    assert forms, f"The page has no form for {address}"
    return _hidden_in(forms[-1])


def hidden_fields(page):
    return _hidden_in(page.text)


def _hidden_in(text):
    found = re.findall(r'type="hidden"[^>]* name="([^"]+)" value="([^"]*)"', text)
    return {name: html.unescape(value) for name, value in found if name != "csrfmiddlewaretoken"}
