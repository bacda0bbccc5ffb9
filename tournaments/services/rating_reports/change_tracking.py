"""Compares a submitted report with its event, and keeps the report's `difference` up to date.

The writer marks the report with every change, so no path can miss it. It is compared as the request ends
(`views.federation.report_middleware`), or else by the scheduler.
"""

import logging
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import Error, transaction

from tournaments.exports import trf
from tournaments.models import RatingReport, Submission, Tournament, User
from tournaments.services import outbox
from tournaments.services.rating_reports.report_snapshot import ReportSnapshot
from tournaments.services.state.finished import finished

logger = logging.getLogger(__name__)

_REOPENED = "reopened"


def latest_submission(report: RatingReport) -> Submission:
    return report.submissions.get(number=report.number)


def current_snapshot(tournament: Tournament) -> ReportSnapshot:
    return ReportSnapshot.of(trf.review(tournament), fide_rated=tournament.fide_rated)


def compare_all_changed(tournament_ids: Collection[int] | None = None) -> None:
    """Compare each report whose event has changed since it was last compared, or only those of these tournaments."""
    changed = RatingReport.objects.filter(uncompared_revision__isnull=False)
    for report in changed if tournament_ids is None else changed.filter(tournament__in=tournament_ids):
        try:
            compare(report)
        except Error:
            raise
        except Exception:  # one event that cannot be read must not hold up the others
            logger.exception("Report %d could not be compared", report.pk)


def compare(report: RatingReport) -> None:
    """If its event has changed, store the report's new `difference`, and tell staff of a correction.

    The event is read with no lock. If it changes again meanwhile nothing is stored, and the report stays marked.
    """
    if (revision := report.uncompared_revision) is None:
        return
    difference = _difference(report)
    with transaction.atomic():
        report.refresh_from_db(from_queryset=RatingReport.objects.select_for_update())
        if report.uncompared_revision != revision:
            return
        was_flagged = report.is_corrected
        report.version += difference != report.difference
        report.difference, report.uncompared_revision = difference, None
        report.save(update_fields=["difference", "version", "uncompared_revision"])
        if report.state == RatingReport.State.ACCEPTED and report.is_corrected and not was_flagged:
            staff = User.objects.filter(is_federation_staff=True, is_active=True)
            outbox.post("report_corrections", list(staff.values_list("pk", flat=True)))


def with_current_difference(report: RatingReport) -> RatingReport:
    """For a page about one report: if it waits to be compared, work out its `difference` without storing it."""
    if report.uncompared_revision is not None:
        report.difference = _difference(report)
    return report


@contextmanager
def erasing(tournament: Tournament) -> Iterator[None]:
    """Wrap an erasure of personal data, so that it does not count as a correction.

    The lines that differ have names, so an erasure changes their digest. A correction that staff have waived is carried
    over to the new digest. The caller holds the tournament's lock.
    """
    report = RatingReport.objects.filter(tournament=tournament.pk).select_for_update().first()
    if report:
        compare(report)
    before = _difference_if_not_deleted(report) if report and report.waived_difference else ""
    yield
    if report and before:
        after = _difference_if_not_deleted(report)
        held = [name for name in ("difference", "waived_difference") if getattr(report, name) == before]
        RatingReport.objects.filter(pk=report.pk).update(**dict.fromkeys(held, after))


def _difference_if_not_deleted(report: RatingReport) -> str:
    """The report's difference, with its event undeleted in a transaction that is then rolled back."""
    with transaction.atomic():
        Tournament.with_deleted.filter(rating_report=report).update(deleted_at=None)
        difference = _difference(report)
        transaction.set_rollback(True)
    return difference


def _difference(report: RatingReport) -> str:
    stored = Tournament.objects.filter(rating_report=report)
    # Only a finished event is submitted, so one that is being played again needs no TRF for each result.
    if (tournament := stored.filter(finished()).first()) is None:
        return _REOPENED if stored.exists() else RatingReport.DELETED
    return current_snapshot(tournament).difference_from(ReportSnapshot.stored(latest_submission(report)))
