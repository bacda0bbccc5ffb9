"""The queue of registrations and players' requests, and the desk's answers."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.forms.base import posted_number
from tournaments.forms.club_players import LABELS
from tournaments.models import Entry, PlayerRequest, Registration, Tournament
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, desk_queue, registrations
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.next_step_bar import stamp
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context


@desk_view()
def requests(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with say_what_changed(request, tournament, or_nothing=True):
            lapsed = _answer_all(request, tournament)
        if lapsed:
            message = _("No longer needed after the withdrawal: %(requests)s.")
            messages.info(
                request, message % {"requests": desk_queue.first_few(list(map(desk_queue.in_words, lapsed)))}
            )
        back = "desk_registration" if "from_overview" in request.POST else "desk_requests"
        return redirect(back, tournament.slug)
    context: dict[str, Any] = {"stamp": stamp(tournament)}  # read first, so that no request is missed
    waiting = desk_queue.registration_rows(tournament, desk_queue.waiting_registrations(tournament))
    rows = desk_queue.rows(tournament)
    # Whatever would spoil a draw, or forfeit games, is answered by itself.
    numbers = numbers_context(tournament)
    commands = [
        f"accept:{r.registration.pk}:{r.digest}"
        for r in waiting
        if not (r.is_too_late or r.lacks_place or r.warnings or numbers["has_numbers"])
    ]
    commands += [
        f"grant:{r.asked.pk}:{r.digest}"
        for r in rows
        if not (r.obstacle or r.loses_hand_edits or r.lacks_place)
        and not (numbers["has_numbers"] and r.asked.kind == PlayerRequest.Kind.WITHDRAW)
    ]
    context |= numbers | {
        "registrations": waiting,
        "requests": [(row, _differences(row)) for row in rows],
        "all": " ".join(commands),
    }
    if request.htmx:
        return render(request, "desk/requests.html#queue", context | {"tournament": tournament})
    return page(request, tournament, "requests", tab="players", part="requests", **context)


def _answer_all(request: MemberRequest, tournament: Tournament) -> list[PlayerRequest]:
    """Run the commands that the button posted, and return the requests that a withdrawal made unnecessary.

    A command reads "accept:12:DIGEST", so an "all" button covers only the rows that the page showed, as it showed
    them. It has ":full" if its row said that no place is free, and ":rules" if it warned of the section's rules.
    """
    lapsed: list[PlayerRequest] = []
    for command in request.POST.get("do", "").split():
        verb, number, seen, *rest = [*command.split(":"), "", ""]
        pk = posted_number({"id": number}, "id")
        try:
            if verb == "grant":
                if all(asked.pk != pk for asked in lapsed):
                    lapsed += desk_queue.grant(tournament, pk, by=request.user, seen=seen or None)
            elif verb == "decline":
                desk_queue.decline(tournament, pk)
            else:
                _answer_registration(request, _registration(tournament, pk), verb, seen or None, rest)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return lapsed


def _registration(tournament: Tournament, pk: int) -> Registration:
    if tournament.congress_id and not tournament.registrations.filter(pk=pk).exists():
        raise Refused(_("This registration was moved or removed a moment ago. Look again."))
    return get_object_or_404(tournament.registrations, pk=pk)


def _answer_registration(
    request: MemberRequest, registration: Registration, verb: str, seen: str | None, warned_of: list[str]
) -> None:
    if verb in ("accept", "same"):
        onto = posted_number(request.POST, f"onto-{registration.pk}") if verb == "same" else None
        desk_queue.accept(
            registration,
            by=request.user,
            seen=seen,
            onto=onto,
            past_capacity="full" in warned_of or not seen,
            past_rules="rules" in warned_of,
        )
    elif verb == "refuse":
        admission.turn_away(registration, Registration.State.DECLINED)
    elif verb in ("paid", "unpaid"):
        registrations.mark_paid(registration, paid=verb == "paid")


def _differences(row: desk_queue.Row) -> list[tuple[Any, Any, Any]]:
    """Each detail's label, with its value now and as the player gives it."""

    def shown(name: str, value: Any) -> Any:
        return (dict(Entry.Sex.choices).get(value) if name == "sex" else value) or "–"

    details = row.asked.details.items()
    return [(LABELS[n], shown(n, getattr(row.entry, n)), shown(n, value)) for n, value in details]
