"""Renders a desk page in the common layout: the tabs and the next-step bar."""

from dataclasses import dataclass
from typing import Any, Self

from django.http import HttpResponse
from django.shortcuts import render

from tournaments.formats import format_of
from tournaments.models import Role, Round, Tournament
from tournaments.services.next_step import NextStep, next_step
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest
from tournaments.views.desk.next_step_bar import bar_context, stamp


@dataclass(frozen=True)
class Frame:
    """What the layout shows. A view that needs some of it too reads it first, and passes it to `page`."""

    stamp: str
    rounds: list[Round]  # with the draft
    due: NextStep

    @classmethod
    def read(cls, tournament: Tournament, earlier_stamp: str = "") -> Self:
        current_stamp = earlier_stamp or stamp(tournament)  # first, so that no change is missed
        rounds = rounds_of(tournament, drafts=True)
        return cls(current_stamp, rounds, next_step(tournament, rounds))

    def tab_of(self, tournament: Tournament, number: int) -> str:
        """The tab under which a round's pages come: its own if it is the current round or is yet to be paired."""
        current = format_of(tournament).current_round(self.rounds)
        return "rounds" if current and number != current.number and number <= len(self.rounds) else "round"


def page(
    request: MemberRequest,
    tournament: Tournament,
    template: str,
    frame: Frame | None = None,
    /,
    **context: Any,
) -> HttpResponse:
    """Render the template as a full desk page, with the context for the tabs and the next-step bar."""
    frame = frame or Frame.read(tournament, context.get("stamp", ""))
    layout = bar_context(request, tournament, frame.due, request.path) | {
        "stamp": frame.stamp,
        "rounds": frame.rounds,
        "latest": frame.rounds[-1] if frame.rounds else None,
        "current_round": format_of(tournament).current_round(frame.rounds),
        "is_owner": request.role >= Role.OWNER,
    }
    return render(request, f"desk/{template}.html", layout | context)
