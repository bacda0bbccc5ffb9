"""Byes, withdrawals and returns for future rounds, points for missed rounds, and the policy on byes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.formats import Feature
from tournaments.forms.byes import MissedRoundForm, PlanForm, PolicyForm
from tournaments.models import Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services import alphabet
from tournaments.services.participants import attendance
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.services.state.schedule import rounds_published, rounds_to_come
from tournaments.services.tournament import settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view(feature=Feature.BYES)
def plan(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Show the Byes page. A POST sets a player's bye, withdrawal or return for a future round."""
    if request.method != "POST":
        return _page(request, tournament)
    return _submit(
        request, tournament, "plan_form", partial(attendance.set_plan, seen=request.POST.get("seen"))
    )


@desk_view(feature=Feature.BYES)
@require_POST
def bring_back(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    with say_what_changed(request, tournament):
        attendance.reinstate(get_object_or_404(tournament.entries, pk=entry_id), by=request.user)
    return redirect("desk_byes", tournament.slug)


@desk_view(feature=Feature.BYES)
@require_POST
def award(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Set which kind of bye a missed round counts as."""
    return _submit(request, tournament, "missed_form", attendance.award)


@desk_view(feature=Feature.BYES)
@require_POST
def set_policy(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = PolicyForm(request.POST)
    try:
        with form.saving(tournament) as changes:
            settings.update(tournament, changes, by=request.user)
    except Refused as refusal:
        form.refuse(refusal)
        return _page(request, tournament, policy_form=form)
    messages.success(request, _("The policy is saved. Byes that are already booked are kept."))
    return redirect("desk_byes", tournament.slug)


def _submit(
    request: MemberRequest, tournament: Tournament, name: str, service: Callable[..., None]
) -> HttpResponse:
    form = _forms(tournament, request.POST)[name]
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            with say_what_changed(request, tournament):
                service(chosen["entry"], chosen["round"], chosen["kind"], by=request.user)
            return redirect("desk_byes", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return _page(request, tournament, **{name: form})


def _forms(tournament: Tournament, posted: Any = None) -> dict[str, PlanForm | MissedRoundForm]:
    coming = rounds_to_come(tournament)
    past = range(1, coming.start)
    return {
        "plan_form": PlanForm(posted, tournament=tournament, rounds=coming),
        "missed_form": MissedRoundForm(posted, tournament=tournament, rounds=past, auto_id="missed_%s"),
    }


def _page(request: MemberRequest, tournament: Tournament, **bound: Any) -> HttpResponse:
    published = rounds_published(tournament)
    booked = tournament.records.filter(result__in=BOOKABLE_BYES, round_number__gt=published)
    byes = alphabet.by_name(booked.select_related("entry").order_by("entry__tpn"), lambda bye: bye.entry.name)
    byes.sort(key=lambda bye: bye.round_number)
    withdrawn = alphabet.by_name(tournament.entries.exclude(withdrawn_from=None))
    display_names.mark([*(bye.entry for bye in byes), *withdrawn], display_names.marks_in(tournament))
    context = {
        **_forms(tournament),
        "policy_form": PolicyForm(initial=PolicyForm.shown(tournament)),
        "published": published,
        "coming": published + 1 if published < tournament.last_round else None,
        "booked": byes,
        "withdrawn": withdrawn,
    }
    return page(request, tournament, "byes", tab="players", part="byes", **context | bound)
