"""Reads what an answer tells its visitor, and the values that a page would send back."""

import html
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


def hidden_fields(page):
    found = re.findall(r'type="hidden"[^>]* name="([^"]+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found if name != "csrfmiddlewaretoken"}
