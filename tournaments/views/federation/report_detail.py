"""The context of a report's page, for staff and for the club alike."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from pairing import Record, Result
from pairing._internal import OPEN_GAMES, bonus_after, format_points, rules_of
from tournaments.messages.erased import shown_name
from tournaments.models import Answer, RatingReport, Submission, Tournament
from tournaments.models.tournament import SYSTEMS
from tournaments.services.rating_reports import change_tracking, changes
from tournaments.services.rating_reports.missing_ids import players_without_ids
from tournaments.services.rating_reports.report_snapshot import ReportSnapshot
from tournaments.services.state.player_cards import colour_letter
from tournaments.views.finding_groups import group_findings
from trf_io import Details

_SIGNS = {Result.FORFEIT_WIN: "+", Result.FORFEIT_LOSS: "−", **dict.fromkeys(OPEN_GAMES, "…")}


@dataclass(frozen=True)
class Line:
    tpn: int
    name: str
    details: Details
    points: str
    rounds: list[str]


def trf_context(snapshot: ReportSnapshot) -> dict[str, Any]:
    """The context that shows a report's TRF. It is read from the file, so staff judge what they will download."""
    report, event = snapshot.report, snapshot.report.event
    points_by_result = event.scoring.points

    def cell(record: Record) -> str:
        sign = _SIGNS.get(record.result) or format_points(points_by_result[record.result])
        if record.opponent:
            return f"{record.opponent}{colour_letter(record.colour)}{sign}"
        return sign if points_by_result[record.result] else "–"

    lines, not_ranked = [], rules_of(event.format).not_ranked(event)
    for player in event.players:
        history = player.history(event.rounds_paired)
        points = format_points(
            sum((points_by_result[record.result] for record in history), bonus_after(player, len(history)))
        )
        lines.append(
            Line(
                player.tpn,
                shown_name(player.name),
                report.details_of(player),
                points,
                list(map(cell, history)),
            )
        )
    return {
        "header": report.header,
        "time_control": snapshot.time_control,
        "fide_rated": snapshot.fide_rated,
        "format_settings": snapshot.format_settings,
        "not_ranked": [line.name for line in lines if line.tpn in not_ranked],
        "system": dict(SYSTEMS)[event.system],
        "numbers": range(1, event.rounds_paired + 1),
        "lines": lines,
        "without_ids": players_without_ids(snapshot),
        "kinds": group_findings(snapshot.findings),
        "remarks": snapshot.remarks,
    }


def detail_context(report: RatingReport, *, may_see_event: bool) -> dict[str, Any]:
    submissions = list(report.submissions.defer(*Submission.LARGE_FIELDS).prefetch_related("answers"))
    latest = ReportSnapshot.stored(change_tracking.latest_submission(report))
    reported = Tournament.objects.filter(rating_report=report).first()
    if reported:
        timezone.activate(reported.zone)
    tournament = reported if may_see_event else None
    # Compare with the previous submission, and with the last accepted one, which the federation may have rated.
    accepted = [s.number for s in submissions[: report.number - 1] if _is_accepted(list(s.answers.all()))]
    earlier = report.submissions.filter(number__in=[report.number - 1, *accepted[-1:]]).order_by("-number")
    return trf_context(latest) | {
        "report": change_tracking.with_current_difference(report),
        "event": tournament,
        "submissions": submissions[::-1],
        "comparisons": [
            (s.number, s.number in accepted, changes.between(ReportSnapshot.stored(s), latest))
            for s in earlier
        ],
        "since": tournament
        and report.difference
        and changes.between(latest, change_tracking.current_snapshot(tournament)),
    }


def _is_accepted(answers: list[Answer]) -> bool:
    return bool(answers) and answers[-1].state == RatingReport.State.ACCEPTED
