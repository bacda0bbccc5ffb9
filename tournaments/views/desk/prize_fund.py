"""The prize fund's categories, and the way of sharing."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments.forms.base import posted_number
from tournaments.forms.prize_fund import CategoryForm, SharingForm
from tournaments.models import Tournament
from tournaments.services.prizes import categories, fund
from tournaments.services.refusals import Refused
from tournaments.services.tournament import settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page


@desk_view()
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """The fund, with a form that adds a category or edits the one in `?category=`."""
    key = posted_number(request.GET, "category")
    if request.method != "POST":
        return _page(request, tournament, key)
    form = CategoryForm(request.POST, currency=tournament.currency)
    if form.is_valid():
        typed = form.cleaned_data
        try:
            with say_what_changed(request, tournament):
                if key:
                    fund.edit(tournament, key, typed["prizes"], typed, seen=typed["seen"], by=request.user)
                else:
                    fund.add(tournament, typed["prizes"], typed, by=request.user)
            return redirect("desk_prize_fund", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return _page(request, tournament, key, form=form)


@desk_view()
@require_POST
def arrange(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Remove a category, or move it before another."""
    key, before = (posted_number(request.POST, name) for name in ("category", "before"))
    try:
        with say_what_changed(request, tournament):
            if before:
                fund.move_before(tournament, key, before, by=request.user)
            else:
                fund.remove(tournament, key, seen=request.POST.get("seen", ""), by=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("desk_prize_fund", tournament.slug)


@desk_view()
@require_POST
def set_sharing(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = SharingForm(request.POST, auto_id="sharing_%s")
    if form.is_valid():
        try:
            with say_what_changed(request, tournament), form.saving(tournament) as changes:
                settings.update(tournament, changes, by=request.user)
            return redirect("desk_prize_fund", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return _page(request, tournament, 0, sharing_form=form)


def _page(request: MemberRequest, tournament: Tournament, key: int, **bound: Any) -> HttpResponse:
    stored = categories.fund_of(tournament)
    edited = next((category for category in stored if category.key == key), None)
    context = {
        "edited": edited,
        "form": CategoryForm(currency=tournament.currency, category=edited),
        "sharing_form": SharingForm(initial=SharingForm.shown(tournament), auto_id="sharing_%s"),
        "clubs": sorted(set(tournament.entries.values_list("club_name", flat=True)) - {""}),
    }
    return page(request, tournament, "prize_fund", tab="standings", **context | bound)
