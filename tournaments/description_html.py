"""Turns an event's description from Markdown into HTML that is safe in a public page.

The parser gives a flat list of tokens, and `rows/description.jinja` prints them, escaped like any other text.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.utils.html import urlize
from markdown_it import MarkdownIt
from markdown_it.token import Token

from tournaments import row_templates

_SAFE_LINKS = ("https://", "http://", "mailto:", "tel:")
_TOP_HEADING, _LOWEST_HEADING = 3, 6  # the invitation's own heading is an h2
_MOST_CELLS = 5000  # the parser fills up short rows, so a short text could make a huge table


class Piece(NamedTuple):
    kind: str  # "open", "close", "empty", "text", "code" or "block"
    value: str  # a tag's name, or text
    attributes: tuple[tuple[str, str], ...] = ()


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_SAFE_LINKS)


def render(source: str) -> str:
    return row_templates.render("rows/description.jinja", pieces=_pieces(_tokens(source)))


@cache
def _parser(with_tables: bool) -> MarkdownIt:
    # With references, one long address could be repeated thousands of times.
    parser = _Parser("commonmark", {"html": False}).enable("strikethrough").disable(["reference", "code"])
    return parser.enable("table") if with_tables else parser


def _tokens(source: str) -> Iterator[Token]:
    lines = source.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    for block in _parser(cells <= _MOST_CELLS).parse(source):
        yield from (block.children or ()) if block.type == "inline" else [block]


def _pieces(tokens: Iterator[Token]) -> Iterator[Piece]:
    headings: list[str] = []  # the typed levels of the headings that are above this point
    in_link = False
    for token in tokens:
        tag = token.tag
        if token.type == "heading_open":
            headings = [*(above for above in headings if above < tag), tag]
        if token.type in ("heading_open", "heading_close"):
            tag = f"h{min(_TOP_HEADING + len(headings) - 1, _LOWEST_HEADING)}"
        if tag == "a":
            in_link = token.nesting > 0
        if token.hidden:
            continue
        if token.nesting:
            yield Piece("open" if token.nesting > 0 else "close", tag, _attributes(token))
        elif token.type == "image":  # a picture from elsewhere would tell that site who reads the page
            words = Piece("text", token.content or str(token.attrs["src"]))
            link = Piece("open", "a", _link(token.attrs["src"]))
            yield from [words] if in_link else [link, words, Piece("close", "a")]
        elif tag in ("br", "hr"):  # a single line break is kept too, as anyone typing an address expects
            yield Piece("empty", tag)
        elif tag == "code":
            yield Piece("block" if token.block else "code", token.content)
        else:
            yield Piece("text", token.content if in_link else with_links(token.content))


def with_links(text: str) -> str:
    """The text, escaped, with each web or e-mail address as a link."""
    return row_templates.joined([urlize(text, nofollow=True, autoescape=True)])


def _attributes(token: Token) -> tuple[tuple[str, str], ...]:
    if token.type == "link_open":
        return _link(token.attrs["href"])
    if token.type == "th_open":
        return (("scope", "col"),)
    return (("start", str(token.attrs["start"])),) if "start" in token.attrs else ()


def _link(address: object) -> tuple[tuple[str, str], ...]:
    return (("href", str(address)), ("rel", "nofollow")) if address else ()
