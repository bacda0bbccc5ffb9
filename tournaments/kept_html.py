"""Keeps the HTML of public pages' frames and tables, so that a result or a new round has little rendered again."""

import sys
import zlib
from collections.abc import Callable, Hashable, Sequence
from operator import is_
from typing import Any

from django.utils.translation import get_language

from tournaments import row_templates
from tournaments.services.sized_cache import MEGABYTE, SizedCache

_ROW_END = "</tr>"
_BYTES_BESIDES_HTML = 400  # of a part's key, or of the objects that a row is made of

_PARTS: SizedCache[str] = SizedCache(6 * MEGABYTE)
# Room for both pages of a round in play, in four languages, for some thirty events of a hundred players.
_TABLES: SizedCache[list[tuple[object, str]]] = SizedCache(16 * MEGABYTE)
_WHOLE_TABLES: SizedCache[bytes] = SizedCache(4 * MEGABYTE)  # compressed, since each is used about once


def part(key: Hashable, render: Callable[[], str]) -> str:
    """A part of a page. `key` must stand for all that it shows, and for its language."""
    if (html := _PARTS.get(key)) is None:
        html = render()
        _PARTS.put(key, html, _size_of(html))
    return html


def table_rows(template_name: str, rows: Sequence[object], key: Hashable, /, **values: Any) -> str:
    """The HTML of a template that prints one `<tr>` for each of `rows`. `key` must stand for all of `values`.

    A row is reused while it is made of the very same objects, which a tournament's cache replaces and never changes.
    """
    key = template_name, get_language(), key
    kept = _TABLES.get(key) or []
    if len(kept) != len(rows):
        kept = [(None, "")] * len(rows)
    changed = [at for at, row in enumerate(rows) if not _is_same(row, kept[at][0])]
    if changed:
        html = row_templates.render(template_name, rows=[rows[at] for at in changed], **values)
        kept = kept.copy()
        for at, row_html in zip(changed, str(html).split(_ROW_END)[:-1], strict=True):
            kept[at] = rows[at], f"{row_html.lstrip()}{_ROW_END}\n"
        _TABLES.put(key, kept, sum(_size_of(html) for _row, html in kept))
    return row_templates.joined([html for _row, html in kept])


def whole_table(template_name: str, key: Hashable, /, **values: Any) -> str:
    """The HTML of a template of rows. `key` must stand for all of `values`."""
    key = template_name, get_language(), key
    if packed := _WHOLE_TABLES.get(key):
        return row_templates.joined([zlib.decompress(packed).decode()])
    html = row_templates.render(template_name, **values)
    packed = zlib.compress(html.encode(), 1)
    _WHOLE_TABLES.put(key, packed, len(packed) + _BYTES_BESIDES_HTML)
    return html


def _size_of(html: str) -> int:
    return sys.getsizeof(html) + _BYTES_BESIDES_HTML


def _is_same(row: object, other: object) -> bool:
    """Equality would not do: two entries with one id are equal, whatever their names."""
    return row is other or (isinstance(row, tuple) and isinstance(other, tuple) and all(map(is_, row, other)))
