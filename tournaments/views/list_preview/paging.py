"""Which rows of a long list its preview shows. A browser takes seconds to redraw the controls of thousands."""

from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from tournaments.services.name_search import Search, spellings_of
from tournaments.views.list_preview.rows import PreviewRow

ROWS_ON_A_PAGE = 150


def page_context(rows: list[PreviewRow], pinned: list[PreviewRow], posted: QueryDict) -> dict[str, Any]:
    """The rows to show, the choice of others, and the ticks of those that are not shown.

    The `pinned` rows need the organiser's attention, and come first on any page that would not have them.
    """
    if len(rows) <= ROWS_ON_A_PAGE:
        return {"shown_rows": rows}
    search, only_marked = Search(posted.get("find", "")), "only_marked" in posted
    marked = [row for row in rows if row.is_marked]
    found = [
        row
        for row in (marked if only_marked else rows)
        if not search or search.finds_in(spellings_of(row.details["name"], *row.read.cells))
    ]
    paginator = Paginator(found, ROWS_ON_A_PAGE)
    page = paginator.get_page(posted.get("page_number"))
    on_page = {row.key: row for row in page}
    shown = {row.key: row for row in pinned if row.key not in on_page} | on_page
    others = [row for row in rows if row.key not in shown]
    return {
        "shown_rows": list(shown.values()),
        "paging": {
            "number": page.number,
            "lines": [(each[0].read.line, each[-1].read.line) for each in paginator if each],
            "find": posted.get("find", ""),
            "only_marked": only_marked,
            "marked": len(marked),
            "left_out": " ".join(row.key for row in others if row.is_left_out),
            "taken": " ".join(row.key for row in others if row.is_taken),
            "places": " ".join(
                row.placement.posted for row in others if row.placement and row.placement.chosen
            ),
        },
    }
