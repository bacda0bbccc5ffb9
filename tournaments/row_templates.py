"""Renders the Jinja templates in `templates/rows/`, which hold whatever repeats for each player.

Jinja is about ten times as fast as Django's templates, which take seconds over a large event. Everything is
escaped. To keep a table quick, translate its texts and call `url_pattern` above its loop, and not in each row.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import jinja2
from django.conf import settings
from django.urls import get_script_prefix, reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext
from jinja2.compiler import CodeGenerator
from markupsafe import Markup, escape

from pairing._internal import format_points, format_value
from tournaments.messages import in_words
from tournaments.models import Congress, Entry, Tournament
from tournaments.services import money
from tournaments.services.request_slots import give_way_to_saves
from tournaments.services.state.player_cards import card, sign_of
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import start_in_words

_PIECES_AT_ONCE = 2000  # of a template's output: a few milliseconds' work
_LONGEST_REMEMBERED = 40  # characters: points, ratings and labels, which tables repeat


def render(template_name: str, /, **values: Any) -> Markup:
    """The template's HTML, which Django's templates do not escape again."""
    pieces, parts = environment().get_template(template_name).generate(values), []
    while some := list(islice(pieces, _PIECES_AT_ONCE)):
        parts.append("".join(some))
        give_way_to_saves()
    return joined(parts)


def joined(parts: list[str]) -> Markup:
    """Parts of what these templates have printed, and so escaped, as one piece of HTML."""
    return Markup("".join(parts))  # noqa: S704


def macro(name: str) -> Any:
    """A macro from `macros.jinja`, by name."""
    return getattr(environment().get_template("rows/macros.jinja").module, name)


def url_pattern(
    route: str,
    tournament: Tournament | Congress,
    *before: int,
    then: int | None = None,
    round: int | None = None,
) -> str:
    """A URL with `%d` in place of a row's number, so that a table needs only one `reverse`.

    The route's arguments are the tournament's or congress's slug, the numbers in `before`, the row's number, and
    `then` if given. `round` goes into the query string.
    """
    args = (tournament.slug, *before, 0, *([then] if then else []))
    return _url_pattern(get_script_prefix(), route, args, round)


@lru_cache(maxsize=2048)
def _url_pattern(_script_prefix: str, route: str, args: tuple[str | int, ...], round: int | None) -> str:
    address = reverse(route, args=args, query={"round": round} if round else None)
    head, _, tail = address.replace("%", "%%").rpartition("/0/")
    return f"{head}/%d/{tail}"


def card_link(entry: Entry, card_url: str) -> Markup:
    """A player's title and name as a link. It is the same in every table and language, and so is made once."""
    return _link_to_player(card_url % entry.pk, entry.title, entry.display_name)


@lru_cache(maxsize=8192)  # about 5 MB
def _link_to_player(address: str, title: str, name: str) -> Markup:
    link: Markup = macro("link_to_player")(address, title, name)
    return link


def printed(value: object) -> str:
    """A value as a template prints it, escaped. Making a new `Markup` of each would be half of a table's time."""
    if type(value) is Markup:
        return value
    if type(value) is int:
        return str(value)
    return _escaped(value) if type(value) is str and len(value) <= _LONGEST_REMEMBERED else escape(value)


_escaped = lru_cache(maxsize=4096)(escape)


class _Generator(CodeGenerator):
    def visit_Template(self, node: jinja2.nodes.Template, frame: Any = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import {printed.__name__} as escape")


def signed(value: Decimal) -> str:
    """A gain or a loss: +4.2, −10, 0."""
    return ("+" if value > 0 else "−" if value < 0 else "") + format_value(abs(value))


def positions(keys: Iterable[int]) -> dict[int, int]:
    """The position of each key, counted from 1."""
    return {key: position for position, key in enumerate(keys, 1)}


@cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_DIR),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=settings.DEBUG,
    )
    jinja.code_generator_class = _Generator
    jinja.globals.update(_=gettext, ngettext=ngettext, pgettext=pgettext, url_pattern=url_pattern, card=card)
    jinja.filters.update(
        points=lru_cache(format_points),
        decimal=lru_cache(maxsize=1024)(format_value),
        sign=lru_cache(sign_of),
        card_link=card_link,
        signed=signed,
        date=date_format,
        when=start_in_words,
        in_words=in_words,
        money=money.in_words,
        positions=positions,
    )
    jinja.tests.update(gone_after=has_left)
    return jinja
