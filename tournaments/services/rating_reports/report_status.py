"""The status of an event's rating report, as its desk shows it."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.models import Answer, RatingReport, Tournament
from tournaments.services.compiled_queries import compiled
from tournaments.services.rating_reports import answering, change_tracking, submitting

State = RatingReport.State


@dataclass(frozen=True)
class ReportStatus:
    report: RatingReport | None
    answer: Answer | None
    obstacle: str  # why this event cannot be submitted, whatever its checklist says

    @property
    def is_due(self) -> bool:
        """Whether the federation is waiting for the club."""
        report = self.report
        return not self.obstacle and (not report or report.state == State.RETURNED or report.is_corrected)

    @property
    def may_submit(self) -> bool:
        return self.is_due or bool(not self.obstacle and self.report and self.report.difference)

    @property
    def label(self) -> str:
        report = self.report
        if report is None:
            return _("Submit the report to the federation")
        if report.state == State.RETURNED:
            return _("Submit the report again") if report.difference else _("Fix the returned report")
        if report.is_corrected:
            return _("Submit the corrected report")
        if report.state == State.ACCEPTED:
            return _("The federation has accepted the report")
        return _("Wait for the federation’s answer")


@compiled
def _reports(tournament_id: int) -> QuerySet[RatingReport]:
    return RatingReport.objects.filter(tournament=tournament_id)


def report_status_of(tournament: Tournament, *, is_finished: bool) -> ReportStatus | None:
    """The report's status, or None if the federation has nothing to do with this event, or not yet."""
    report = next(iter(_reports(tournament.pk)), None)
    if report is None and not is_finished:
        return None
    obstacle = submitting.why_not_submittable(tournament)
    if report is None:
        return None if obstacle else ReportStatus(None, None, "")
    return ReportStatus(
        change_tracking.with_current_difference(report), answering.last_answer(report), obstacle
    )
