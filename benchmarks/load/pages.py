"""Reads what a browser needs from a public page or a script. Many phones get the same bytes, so each is read once."""

import re
from functools import lru_cache
from hashlib import sha256
from html import unescape
from typing import NamedTuple
from urllib.parse import urljoin

from benchmarks.load.connection import text_of


class Page(NamedTuple):
    language: str
    version: str
    seconds_between_polls: int
    seconds_to_first_poll: int
    files: tuple[str, ...]
    menu: str  # the address of what is personal, which a logged-in browser fetches


@lru_cache(maxsize=2048)
def read(body: bytes) -> Page | None:
    """None unless it is a page that keeps itself up to date."""
    head, _, rest = text_of(body).partition("</head>")
    language = re.search(r'<html lang="(\w+)"', head)
    polls = re.search(r'name="edition" content="(\w+)" data-seconds="(\d+)" data-next="(\d+)"', head)
    menu = re.search(r'data-menu="(.*?)"', rest)
    if not (language and polls and menu):
        return None
    return Page(
        language[1],
        polls[1],
        int(polls[2]),
        int(polls[3]),
        files_named(head),
        unescape(menu[1]),
    )


def files_named(markup: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r'"(/static/[^"]+)"', markup)))


@lru_cache(maxsize=64)
def imports(address: str, body: bytes, is_logged_in: bool) -> list[str]:
    """The addresses of the modules that a static file imports. Only the account menu is imported on demand."""
    script = text_of(body)
    names = re.findall(r'^import .*"(.+)";$', script, re.MULTILINE)
    if is_logged_in:
        names += re.findall(r'\bimport\("(.+?)"\)', script)
    return [urljoin(address, name) for name in names]


@lru_cache(maxsize=2048)
def digest(body: bytes) -> str:
    """A digest of the words in a page's main part, or in all of a fragment."""
    text = text_of(body)
    main = re.search(r"<main\b.*</main>", text, re.DOTALL)
    words = re.sub(r"<[^>]*>", " ", main[0] if main else text).split()
    return sha256(" ".join(words).encode()).hexdigest()[:16]
