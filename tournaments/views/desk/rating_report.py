"""The desk's Report tab: the rating report, its checklist, and submitting or downloading it."""

from functools import cached_property

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.exports import trf
from tournaments.exports.spreadsheets import exports
from tournaments.forms.base import posted_number
from tournaments.forms.players import EntryForm
from tournaments.forms.reports import SubmitForm
from tournaments.forms.round_dates import RuleForm
from tournaments.models import RatingReport, Tournament
from tournaments.services.participants import entries, missing_details
from tournaments.services.rating_reports import change_tracking, changes, submitting
from tournaments.services.rating_reports.report_snapshot import ReportSnapshot
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_published
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.attachments import attachment
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.setting_links import link_to_setting
from tournaments.views.finding_groups import FixLink, group_findings
from trf_io import Finding


@desk_view()
def show(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    """Show the report's checklist. A POST submits the report to the federation."""
    form = SubmitForm(request.POST or None)
    if form.is_valid():
        try:
            seen = posted_number(request.POST, "seen")
            submitting.submit(tournament, by=request.user, note=form.cleaned_data["note"], seen=seen)
            messages.success(request, _("The report is submitted. The federation’s answer will show here."))
            return redirect("desk_report", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    review, after = trf.review(tournament), chosen_round(request, tournament)
    context = {
        "form": form,
        "since": _changes_since_submission(tournament, review),
        "review": review,
        "kinds": group_findings(review.findings, _FixLinks(tournament, review).of),
        "unreported_ratings": sum(finding.code == "no-fide-rating" for finding in review.findings),
        "lacking_details": _players_lacking_details(review),
        "is_undated": any(finding.code == "no-round-dates" for finding in review.findings),
        "rule_form": RuleForm(tournament=tournament),
        "after": after,
        "numbers": range(1, review.rounds + 1),
        "tables": exports(tournament, after),
    }
    return page(request, tournament, "report", tab="report", **context)


@desk_view()
def download(request: MemberRequest, tournament: Tournament, version: str) -> HttpResponse:
    if version not in trf.VERSIONS:
        raise Http404
    file = trf.export(tournament, version, chosen_round(request, tournament))
    if "final" in request.GET and not file.is_final:
        messages.error(request, _("The report is not final until the errors in its checklist are fixed."))
        return redirect("desk_report", tournament.slug)
    return attachment(file.filename, file.content)


@desk_view()
def fix_player(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    """Edit a player's details on a separate page, and then return to the checklist."""
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    form = EntryForm(request.POST or None, initial=EntryForm.shown(entry))
    if form.is_valid():
        try:
            with form.saving(entry) as typed:
                entries.edit(entry, typed, by=request.user)
            messages.success(request, _("The details of %(name)s are saved.") % {"name": entry.name})
            return redirect("desk_report", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    return page(request, tournament, "fix_player", tab="report", entry=entry, form=form)


def _players_lacking_details(review: trf.CheckedReport) -> int:
    """How many players have a finding that the page of missing details can fix."""
    return len(
        {
            finding.player
            for finding in review.findings
            if finding.player
            and finding.field in missing_details.missing_from(review.entries[finding.player])
        }
    )


def _changes_since_submission(tournament: Tournament, review: trf.CheckedReport) -> changes.Changes | None:
    sent = RatingReport.objects.filter(tournament=tournament).first()
    if sent is None or not change_tracking.with_current_difference(sent).difference:
        return None
    now = ReportSnapshot.of(review, fide_rated=tournament.fide_rated)
    return changes.between(ReportSnapshot.stored(change_tracking.latest_submission(sent)), now)


def chosen_round(request: MemberRequest, tournament: Tournament) -> int | None:
    """The published round in `?round=`. None stands for the event as it is now."""
    asked = request.GET.get("round")
    if asked and asked not in map(str, range(1, rounds_published(tournament) + 1)):
        raise Http404
    return int(asked) if asked else None


class _FixLinks:
    """Links each finding of the checklist to the desk page on which it can be fixed."""

    def __init__(self, tournament: Tournament, review: trf.CheckedReport) -> None:
        self._tournament, self._review = tournament, review

    def of(self, finding: Finding) -> FixLink:
        field, entry = finding.field, self._review.entries.get(finding.player or 0)
        if entry and finding.round:
            board = self._boards[entry.pk, finding.round]
            return FixLink(_("Go to the board"), f"{self._url('desk_round', finding.round)}#board-{board}")
        if entry:
            return FixLink(_("Fix"), f"{self._url('desk_fix_player', entry.pk)}#id_{field}")
        if field == "rounds":
            return FixLink(
                _("Go to the rounds"), self._url("desk_rounds" if self._review.is_finished else "desk")
            )
        return link_to_setting(self._tournament, finding)

    @cached_property
    def _boards(self) -> dict[tuple[int, int], int | None]:
        rounds = {finding.round for finding in self._review.findings if finding.player and finding.round}
        seats = self._tournament.records.filter(round_number__in=rounds)
        return {
            (pk, number): board for pk, number, board in seats.values_list("entry", "round_number", "board")
        }

    def _url(self, route: str, *keys: int) -> str:
        return reverse(route, args=[self._tournament.slug, *keys])
