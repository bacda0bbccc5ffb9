"""Entering a result by its table's number, whatever its section.

Results are posted to each section's `results.record_result`, by the same script and queue as on a round's page.
"""

from hashlib import sha256
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from tournaments.formats import format_of
from tournaments.models import Congress, Role, Tournament
from tournaments.services.state import tournament_cache
from tournaments.services.state.boards import PostedBoard
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.desk import result_table


class _Tables:
    """The boards of every section's current round."""

    def __init__(self, sections: list[Tournament]) -> None:
        self.rounds: list[tuple[Tournament, list[PostedBoard], int]] = []
        for section in sections:
            cache = tournament_cache.of(section)
            if current := cache.current_round:
                paired = format_of(section).last_paired_on_results(len(cache.rounds))
                self.rounds.append((section, cache.sheet(current).boards, paired))
        layouts = [(result_table.layout_digest(b, paired), s.section_name) for s, b, paired in self.rounds]
        # Each board has its section's revision, with which the answer to its result is compared.
        self.state: dict[str, Any] = {
            "revision": _version(sections),
            "layout": _digest(layouts),
            "boards": [
                result_table.board_state(board) | {"revision": section.revision}
                for section, boards, _paired in self.rounds
                for board in boards
            ],
        }


@congress_desk_view(Role.RESULTS)
@require_safe
def show(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    tables = _Tables(sections)
    rows = [
        (section, row)
        for section, boards, paired in tables.rounds
        for row in result_table.table_context(section, boards, paired)["rows"]
    ]
    rows.sort(key=lambda each: each[1].board.number)
    entering = result_table.table_context(sections[0], [], 0)
    entering["start"] |= tables.state
    return page(request, congress, sections, "results", tab="results", rows=rows, entering=entering)


@congress_desk_view(Role.RESULTS)
@require_safe
def changes(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    """Return every table to a polling desk, or 204."""
    if request.GET.get("revision") == _version(sections):
        return HttpResponse(status=204)
    return JsonResponse(_Tables(sections).state, json_dumps_params={"ensure_ascii": False})


def _version(sections: list[Tournament]) -> str:
    return _digest([(section.pk, section.revision) for section in sections])


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]
