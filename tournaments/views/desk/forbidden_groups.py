"""Players who must not meet: a pair, a family or a whole club."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tournaments.formats import Feature
from tournaments.forms.base import posted_number
from tournaments.forms.forbidden_groups import ClubGroupForm, GroupForm
from tournaments.models import Tournament
from tournaments.services import alphabet
from tournaments.services.name_search import Search
from tournaments.services.participants import forbidden_groups
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.services.state.schedule import rounds_to_come
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view(feature=Feature.FORBIDDEN_PAIRS)
def groups(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        if request.htmx:
            return render(request, "desk/forbidden_groups.html#choices", _choices(tournament, request.GET))
        return _page(request, tournament)
    form = GroupForm(request.POST, rounds=rounds_to_come(tournament))
    if form.is_valid():
        members = _choices(tournament, request.POST)["ticked"]
        try:
            with say_what_changed(request, tournament):
                forbidden_groups.forbid(tournament, members, by=request.user, **form.cleaned_data)
            return redirect("desk_forbidden", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return _page(request, tournament, group_form=form)


@desk_view(feature=Feature.FORBIDDEN_PAIRS)
@require_POST
def forbid_club(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = _club_form(tournament, request.POST)
    if form.is_valid():
        try:
            with say_what_changed(request, tournament):
                forbidden_groups.forbid_club(tournament, by=request.user, **form.cleaned_data)
            return redirect("desk_forbidden", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return _page(request, tournament, club_form=form)


@desk_view(feature=Feature.FORBIDDEN_PAIRS)
@require_POST
def allow(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Lift a group's restriction, so that its players may meet again."""
    with say_what_changed(request, tournament):
        if group := tournament.forbidden_groups.filter(pk=posted_number(request.POST, "group")).first():
            forbidden_groups.allow(group, by=request.user)
    return redirect("desk_forbidden", tournament.slug)


def _club_form(tournament: Tournament, posted: QueryDict | None = None) -> ClubGroupForm:
    entries = list(tournament.entries.all())
    return ClubGroupForm(posted, rounds=rounds_to_come(tournament), entries=entries, auto_id="club_%s")


def _choices(tournament: Tournament, sent: QueryDict) -> dict[str, Any]:
    """The players to offer: those that match the search, and those already ticked."""
    ids, typed = set(sent.getlist("entries")), sent.get("q", "")
    everyone, search = display_names.mark_all(alphabet.by_name(tournament.entries.all())), Search(typed)
    return {
        "typed": typed,
        "ticked": [entry for entry in everyone if str(entry.pk) in ids],
        "choices": [entry for entry in everyone if str(entry.pk) in ids or search.finds(entry)],
    }


def _page(request: MemberRequest, tournament: Tournament, **bound: Any) -> HttpResponse:
    groups = list(forbidden_groups.in_force(tournament).prefetch_related("entries"))
    display_names.mark(
        (e for group in groups for e in group.entries.all()), display_names.marks_in(tournament)
    )
    context = {
        **_choices(tournament, request.POST),
        "coming": rounds_to_come(tournament),
        "group_form": GroupForm(rounds=rounds_to_come(tournament)),
        "club_form": _club_form(tournament),
        "groups": groups,
        "largest_group": forbidden_groups.largest_pairable(tournament),
    }
    return page(request, tournament, "forbidden_groups", tab="players", part="forbidden", **context | bound)
