"""Importing a whole event from a TRF: upload, preview, confirm."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from tournaments.forms import previewed_file
from tournaments.forms.importing import ImportForm
from tournaments.models import Club, Tournament
from tournaments.models.import_check import ImportCheck
from tournaments.services.imports import file_formats, import_plan, importing, round_checks
from tournaments.services.people import access, clubs
from tournaments.services.refusals import Refused
from tournaments.services.state.import_checks import stored_checks
from tournaments.services.state.schedule import rounds_of
from tournaments.services.tournament import menu_labels
from tournaments.views.access_checks import MemberRequest, club_for
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.finding_groups import group_findings
from trf_io import InvalidFile, Reading

_MAX_UNSTARTED_SHOWN = 5

SuccessUrl = Callable[[Tournament], str]


@never_cache
@login_required
@cpu_throttled
def import_event(request: MemberRequest, slug: str) -> HttpResponse:
    club = club_for(request.user, slug)
    return import_into(request, club, afterwards=_first_page)


def _first_page(tournament: Tournament) -> str:
    """The desk, or the page that finishes the check of the rounds if the import could not."""
    checks = stored_checks(tournament, rounds_of(tournament)).values()
    is_checked = all(check.differing is not None for check in checks)
    return reverse("desk" if is_checked else "desk_imported", args=[tournament.slug])


def import_into(request: MemberRequest, club: Club, *, afterwards: SuccessUrl) -> HttpResponse:
    """Run an import's steps for a club. The caller checks the role. `afterwards` gives the URL to go to on success."""
    form = previewed_file.UploadForm().with_label(_("TRF file"), _("TRF06, TRF16, TRF(bx) or TRF-2026."))
    if request.method == "POST":
        try:
            data = previewed_file.file_bytes(request)
            reading, other_formats = file_formats.read(
                data,
                request.POST.get("format"),
                encoding=previewed_file.chosen_encoding(request),
                rewrite_missing="rewrite" in request.POST,
            )
            if not reading.report.event.players:
                raise InvalidFile(reading.errors[:3])
        except InvalidFile as problem:
            form.show_error(problem)
        else:
            return _preview(request, club, data, reading, other_formats, afterwards)
    return render(request, "account/import.html", {"club": club, "form": form})


def _preview(
    request: MemberRequest,
    club: Club,
    data: bytes,
    reading: Reading,
    other_formats: list[str],
    afterwards: SuccessUrl,
) -> HttpResponse:
    form = ImportForm(_form_data(request, reading))
    form.fit_to(reading)
    context: dict[str, Any] = {"findings": reading.findings, "has_errors": bool(reading.errors)}
    if not reading.errors and form.is_valid():
        checks = None
        try:
            choices = form.cleaned_data
            if not (reading.states_rounds or choices.get("planned_rounds") or "confirm" in request.POST):
                choices = choices | {"planned_rounds": reading.report.event.rounds}  # for the preview only
            plan = import_plan.prepare(reading, choices)
            checks = _checks(plan)
            # The organiser confirms the breaches that the preview showed, and other choices may bring others.
            seen = request.POST.get("breaking_rounds", "").split()
            is_informed = all(str(number) in seen for number in round_checks.breaking_rounds(checks))
            if "confirm" in request.POST and is_informed and not plan.errors:
                clubs.count_new_tournament(request.user)
                tournament = importing.create(club, plan, checks, by=request.user)
                messages.success(request, _("%(name)s is imported.") % {"name": tournament.name})
                _tell_outcome(request, checks)
                return redirect(afterwards(tournament))
        except Refused as refusal:
            form.refuse(refusal)
            event = reading.report.event
            plan = import_plan.prepare(reading, {"system": event.system, "planned_rounds": event.rounds})
        checks = _checks(plan) if checks is None else checks
        context = {
            "findings": plan.findings,
            "has_errors": bool(plan.errors),
            "plan": plan,
            "checks": plan.with_names(checks),
            "breaking_rounds": round_checks.breaking_rounds(checks),
            "asks_again": "confirm" in request.POST and not form.errors,
        }
    if reading.encoding_unclear or previewed_file.chosen_encoding(request):
        context["encodings"] = previewed_file.encoding_choices(data, reading.encoding)
    context |= {
        "club": club,
        "form": form,
        "carried": previewed_file.as_base64(data),
        "encoding": reading.encoding,
        "format": Tournament.Format(file_formats.name_in(reading)),
        "other_formats": [Tournament.Format(name) for name in other_formats],
        "file_name": import_plan.suggested_choices(reading)["name"],
        "facts": import_plan.facts_of(reading),
        "kinds": group_findings(context["findings"]),
        "is_rewritten": "rewrite" in request.POST,
        "lacks_opponents": any(finding.code == "opponent-missing" for finding in reading.errors),
        "has_desk": access.club_role(request.user, club) is not None,
        "unstarted": menu_labels.with_labels(club.tournaments.filter(rounds=None)[:_MAX_UNSTARTED_SHOWN]),
    }
    return render(request, "account/import_preview.html", context)


def _checks(plan: import_plan.ImportPlan) -> list[ImportCheck]:
    return [] if plan.errors else round_checks.check_all(plan.event, round_checks.SECONDS_IN_A_REQUEST)


def _tell_outcome(request: MemberRequest, checks: list[ImportCheck]) -> None:
    """Say what the check found, in one sentence for each outcome."""
    if checks and all(check.outcome == "same" for check in checks):
        messages.success(request, _("Every round is as the engine pairs it."))
    for outcome in ("breaks", "differs", "unchecked"):
        if numbers := [str(check.round) for check in checks if check.outcome == outcome]:
            messages.warning(request, _sentence(outcome, len(numbers)) % {"rounds": ", ".join(numbers)})


def _sentence(outcome: str, count: int) -> str:
    if outcome == "breaks":
        return ngettext("Round %(rounds)s breaks the rules.", "Rounds %(rounds)s break the rules.", count)
    if outcome == "differs":
        return ngettext(
            "Round %(rounds)s differs from the engine.", "Rounds %(rounds)s differ from the engine.", count
        )
    return ngettext(
        "Round %(rounds)s could not be checked during the import.",
        "Rounds %(rounds)s could not be checked during the import.",
        count,
    )


def _form_data(request: MemberRequest, reading: Reading) -> dict[str, Any]:
    choices = {**import_plan.suggested_choices(reading), "visibility": Tournament.Visibility.PUBLIC}
    if not reading.states_rounds:
        choices["planned_rounds"] = ""
    typed = {name: request.POST[name] for name in choices if name in request.POST}
    # If the name was not edited, read it from the file again, since the encoding may have changed.
    if typed.get("name") == request.POST.get("file_name"):
        typed.pop("name", None)
    return choices | typed
