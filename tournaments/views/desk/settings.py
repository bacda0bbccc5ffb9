"""The settings page, which saves each field as it changes, and deleting a tournament."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from pairing import Colour
from tournaments.formats import Feature, format_of
from tournaments.forms.round_dates import RuleForm
from tournaments.forms.settings import SettingsForm
from tournaments.models import MAX_ROUNDS, Role, Tournament
from tournaments.services.rating_reports import early_checks
from tournaments.services.refusals import Refused
from tournaments.services.tournament import deletion, round_dates, settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.next_step_bar import trigger_refresh
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.setting_links import link_to_setting
from tournaments.views.finding_groups import ShownFinding


@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        return _whole_page(request, tournament, SettingsForm.of(tournament))
    form = SettingsForm(request.POST)
    saved = _save_what_is_valid(request, tournament, form)
    timezone.activate(tournament.zone)  # it may have just changed
    form.fit(tournament)
    if request.htmx:
        return _what_changed(request, tournament, form, saved)
    if form.errors:
        return _whole_page(request, tournament, form)
    messages.success(request, _("The settings are saved."))
    return redirect("desk_settings", tournament.slug)


@desk_view(feature=Feature.SEARCH)
@require_POST
def draw_colour(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    settings.draw_initial_colour(tournament, by=request.user)
    is_white = tournament.initial_colour == Colour.WHITE
    messages.success(
        request, _("The lot gave the top seed White.") if is_white else _("The lot gave the top seed Black.")
    )
    return redirect("desk_settings", tournament.slug)


@desk_view()
def fill_round_dates(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Fill in the round dates and times, here or in every section, and go to where they can be looked over."""
    address = f"{reverse('desk_settings', args=[tournament.slug])}#round-dates"
    if request.method != "POST":
        return redirect(address)
    form, action = RuleForm(request.POST, tournament=tournament), request.POST.get("do")
    rule = form.rule()
    try:
        if action == "copy":
            round_dates.copy_to_sections(tournament, by=request.user)
            messages.success(
                request, _("Every section now has these dates and times. Each one’s history can undo that.")
            )
        elif action == "all":
            passed_over = round_dates.fill_sections(tournament, by=request.user, **rule)
            messages.success(
                request, _("The sections’ dates and times are filled in. Each one’s history can undo that.")
            )
            for section in passed_over:
                message = _(
                    "%(section)s was left out: its field does not yet give a number of rounds. "
                    "To announce its times now, press “Give every section these dates and times”."
                )
                messages.warning(request, message % {"section": section.section_name})
        else:
            with say_what_changed(request, tournament):
                round_dates.fill(tournament, by=request.user, **rule)
    except Refused as refusal:
        form.refuse(refusal)
        tournament.refresh_from_db()
        return _whole_page(request, tournament, SettingsForm.of(tournament), form)
    return redirect(address)


@desk_view(Role.OWNER)
def delete(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        figures = {"players": tournament.entries.count(), "days": deletion.KEPT_FOR.days}
        return page(request, tournament, "delete", tab="settings", **figures)
    deletion.delete(tournament, by=request.user)
    messages.success(
        request,
        _("%(name)s is deleted. “Deleted tournaments” can bring it back.") % {"name": tournament.name},
    )
    return redirect("my_clubs")


def _save_what_is_valid(request: MemberRequest, tournament: Tournament, form: SettingsForm) -> dict[str, str]:
    """Save the valid fields and return them, so that a mistake in one does not hold back the others."""
    while changes := form.changes():
        try:
            with form.saving(tournament):
                settings.update(tournament, changes, by=request.user)
            return changes
        except Refused as refusal:
            form.refuse(refusal)  # which takes the fields at fault out of the changes
            if form.changes() == changes:
                break
    return {}


def _what_changed(
    request: MemberRequest, tournament: Tournament, form: SettingsForm, saved: dict[str, str]
) -> HttpResponse:
    """Answer an open page. Only the difference is swapped, so typing is not disturbed."""
    stored, seen = SettingsForm.of(tournament), form.cleaned_data.get("seen", {})
    dates = stored.round_starts()
    added_rounds = [(day, time) for day, time in dates if day.name not in request.POST]
    added = [field for fields in added_rounds for field in fields]
    has_new_format = seen.get("format", tournament.format) != tournament.format
    resent = [field for field in stored if has_new_format and field.name in SettingsForm.WITH_THE_FORMAT]
    for field in resent:
        form.errors.pop(field.name, None)
    on_page = [field for field in form.visible_fields() if field.name not in {new.name for new in added}]
    context = {
        "faults": [(field, form.changed_meanwhile.get(field.name)) for field in on_page],
        "added_rounds": added_rounds,
        "dropped_dates": [name for name in settings.ROUND_DATES[len(dates) :] if name in request.POST],
        "has_new_format": has_new_format,
        "tournament": tournament,
        "form": form,
        "stored": stored,
        "seen": json.dumps(seen | saved | {field.name: field.initial for field in (*added, *resent)}),
        **_advice(tournament),
    }
    return trigger_refresh(render(request, "desk/settings_saved.html", context))


def _whole_page(
    request: MemberRequest, tournament: Tournament, form: SettingsForm, rule_form: RuleForm | None = None
) -> HttpResponse:
    return page(
        request,
        tournament,
        "settings",
        tab="settings",
        form=form,
        rule_form=rule_form or RuleForm(tournament=tournament),
        **_advice(tournament),
    )


def _advice(tournament: Tournament) -> dict[str, Any]:
    """The notes and warnings that follow the settings as they are typed."""
    checks = early_checks.of_settings(tournament)
    return {
        "locked": settings.locked_fields(tournament),
        "round_count": format_of(tournament).round_count(tournament),
        "max_rounds": MAX_ROUNDS,
        "warnings": format_of(tournament).warnings(tournament),
        "not_rated": [finding for finding in checks.time_control if finding.code == "time-control-not-rated"],
        "report_needs": [
            ShownFinding(finding, link_to_setting(tournament, finding))
            for finding in (*checks.other_settings, *checks.time_control)
            if finding.code != "time-control-not-rated"
        ],
    }
