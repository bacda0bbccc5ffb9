"""The desk's next step: the one thing to do now, what blocks it, and what the arbiter should know first.

It follows from the rounds (`play.pairing_readiness`), the pairing job, the players' requests and the rating report.
The view only adds where each step is taken, and the template shows it.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.exports import trf
from tournaments.formats import Feature, offers
from tournaments.messages import in_words
from tournaments.models import Entry, PairingJob, Role, Round, Tournament
from tournaments.services.compiled_queries import compiled
from tournaments.services.participants import no_shows
from tournaments.services.participants.attendance import roster
from tournaments.services.play.pairing_readiness import Readiness, Step, is_outdated, left_out_note, readiness
from tournaments.services.rating_reports.early_checks import EarlyChecks, before_round, during_scheduled_round
from tournaments.services.rating_reports.report_status import ReportStatus, report_status_of
from tournaments.services.registration import desk_queue
from tournaments.services.state import boards
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.schedule import rounds_of
from trf_io import Finding


class ReportTask(StrEnum):
    """What is left to do with a finished tournament's rating report."""

    FIX = "fix"
    SUBMIT = "submit"
    DOWNLOAD = "download"  # nobody is waiting for it
    OPEN = "open"  # the federation has it, but there is no final file to download


@dataclass(frozen=True)
class NextStep(Readiness):
    job: PairingJob | None = None  # the live job, or this round's last one if it gave no pairing
    is_impasse: bool = False  # that job found no legal pairing, and nothing has changed since
    edited_draft: Round | None = None  # the outdated draft, if pairing again loses hand edits
    waiting: dict[str, str] = field(default_factory=dict)  # requests that would change the draft, in words
    rounds_published: int = 0
    has_schedule: bool = False  # no round is prepared after the first
    no_shows: tuple[Entry, ...] = ()  # they forfeited the last published round: are they withdrawn?
    early_checks: EarlyChecks = field(default_factory=EarlyChecks)
    lacking_ids: int = 0  # how many FIDE IDs a report that is or can be submitted lacks
    report_task: ReportTask | None = None
    report_errors: tuple[Finding, ...] = ()
    federation: ReportStatus | None = None

    @property
    def role(self) -> Role:
        """The lowest role that may take the step."""
        return Role.RESULTS if self.step is Step.ENTER_RESULTS else Role.ARBITER

    @property
    def is_optional(self) -> bool:
        return self.report_task in (ReportTask.DOWNLOAD, ReportTask.OPEN)

    @property
    def mentions_requests(self) -> bool:
        """Whether to point to players' requests. They matter while a round is being prepared, or a schedule played."""
        return self.has_schedule if self.step is Step.ENTER_RESULTS else self.step is not Step.FINISHED

    @property
    def counts_boards(self) -> bool:
        """Whether its one note is `in_play_note`, and a result that is no forfeit changes nothing else in it."""
        return self.step is Step.ENTER_RESULTS and not self.postponed and not self.federation

    @property
    def waiting_in_words(self) -> str:
        return desk_queue.first_few(list(self.waiting.values()))


def latest_job(tournament: Tournament) -> PairingJob | None:
    if job := next(iter(_latest_job(tournament.pk)), None):
        job.tournament = tournament
    return job


@compiled
def _latest_job(tournament_id: int) -> QuerySet[PairingJob]:
    return PairingJob.objects.filter(tournament=tournament_id).defer("log").order_by("-pk")[:1]


def next_step(tournament: Tournament, rounds: list[Round] | None = None) -> NextStep:
    """The step that is due, with everything that the desk says about it. `rounds`, if given, include the draft."""
    rounds = rounds_of(tournament, drafts=True) if rounds is None else rounds
    published = sum(not round.is_draft for round in rounds)
    due = _step_in_play(tournament, rounds)
    due = replace(
        due,
        label=in_words(due.label),
        blockers=tuple(map(in_words, due.blockers)),
        rounds_published=published,
        has_schedule=offers(tournament, Feature.SCHEDULE),
        no_shows=tuple(no_shows.undecided_entries(tournament, published)),
        federation=report_status_of(tournament, is_finished=due.step is Step.FINISHED),
    )
    return _with_report_task(tournament, due) if due.step is Step.FINISHED else due


def _step_in_play(tournament: Tournament, rounds: list[Round]) -> NextStep:
    """Wait for a live job, publish a draft that is up to date, or else work towards the next pairing."""
    job = latest_job(tournament)
    if job and job.is_live:
        label = _("Pairing round %(round)d") % {"round": job.round_number}
        return NextStep(Step.WAIT, job.round_number, label, job=job)
    draft = rounds[-1] if rounds and rounds[-1].is_draft else None
    if draft and not is_outdated(draft):
        return _publish_step(tournament, draft.number)
    due = NextStep(**vars(readiness(tournament, [round for round in rounds if round is not draft])))
    if due.step in (Step.CHECK_START_LIST, Step.DRAW, Step.PUBLISH_SCHEDULE, Step.PAIR):
        due = replace(due, early_checks=before_round(tournament, due.round_number))
    elif due.step is Step.ENTER_RESULTS and offers(tournament, Feature.SCHEDULE):
        due = replace(due, early_checks=during_scheduled_round(tournament, due.round_number))
    return _pair_step(tournament, due, draft, job) if due.step is Step.PAIR else due


def _pair_step(
    tournament: Tournament, due: NextStep, outdated: Round | None, job: PairingJob | None
) -> NextStep:
    """The step of pairing a round, adjusted for an outdated draft or a failed search."""
    about = {"round": due.round_number}
    if outdated:
        note = _("Players or results have changed since the draft was made, so it is out of date.")
        due = replace(due, label=_("Pair round %(round)d again") % about, notes=(*due.notes, note))
    if job and job.round_number == due.round_number and job.state != PairingJob.State.DONE:
        due = replace(due, job=job)
    if _is_impasse(tournament, due.job):
        due = replace(due, label=_("Round %(round)d has no legal pairing") % about, is_impasse=True)
    return replace(
        due,
        edited_draft=outdated if outdated and outdated.hand_edits else None,
        postponed=tuple(boards.postponed(tournament)),
    )


def _publish_step(tournament: Tournament, number: int) -> NextStep:
    rows = roster(tournament).rows if tournament.check_in_required else []
    missing = [row.entry.name for row in rows if row.plan is Plan.NOT_CHECKED_IN]
    label = _("Publish round %(round)d") % {"round": number}
    notes = [_("Players see nothing of a draft until then."), *([left_out_note(missing)] if missing else [])]
    return NextStep(
        Step.PUBLISH,
        number,
        label,
        notes=tuple(notes),
        left_out=len(missing),
        postponed=tuple(boards.postponed(tournament)),
        waiting=desk_queue.waiting_for_round(tournament, number),
    )


def _is_impasse(tournament: Tournament, job: PairingJob | None) -> bool:
    if job is None or job.failure != PairingJob.Failure.NO_PAIRING:
        return False
    last_change = tournament.history.values_list("at", flat=True).first()
    return not (last_change and job.finished_at and last_change > job.finished_at)


def _with_report_task(tournament: Tournament, due: NextStep) -> NextStep:
    """A finished tournament's step: fix its report, submit it if the federation is waiting, or download it."""
    federation = due.federation
    if not (federation and federation.report):
        due = replace(due, notes=(_("Every result is in, and the standings are final."),))
    review = trf.review(tournament)
    due = replace(due, lacking_ids=review.lacking_ids)
    fix = replace(due, label=_("Fix the rating report"), report_task=ReportTask.FIX)
    if federation is None or federation.obstacle:
        if review.errors:
            return replace(fix, report_errors=review.errors, lacking_ids=0)
        return replace(due, report_task=ReportTask.DOWNLOAD)
    if not federation.is_due:
        # The federation has the report, so errors that it was submitted with are not for the desk to fix.
        task = ReportTask.OPEN if review.errors else ReportTask.DOWNLOAD
        return replace(due, label=federation.label, report_task=task)
    if review.submission_errors:
        return replace(fix, report_errors=(*review.submission_errors, *review.id_errors), lacking_ids=0)
    return replace(due, label=federation.label, report_task=ReportTask.SUBMIT)
