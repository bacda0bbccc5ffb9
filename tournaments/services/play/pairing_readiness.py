"""Whether the coming round can be paired, and if not, what must be done first."""

from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats import Feature, format_of
from tournaments.messages import readiness as readiness_messages
from tournaments.models import Round, Tournament
from tournaments.services.participants import start_list
from tournaments.services.participants.attendance import roster
from tournaments.services.play import draws
from tournaments.services.state import boards
from tournaments.services.state.finished import is_finished
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.snapshots import SnapshotKind, snapshot

_NAMES_IN_A_NOTE = 15


class Step(StrEnum):
    ADD_PLAYERS = "add_players"
    CHECK_START_LIST = "check_start_list"
    DRAW = "draw"
    PUBLISH_SCHEDULE = "publish_schedule"
    PAIR = "pair"
    WAIT = "wait"
    PUBLISH = "publish"
    ENTER_RESULTS = "enter_results"
    FINISHED = "finished"


@dataclass(frozen=True)
class Readiness:
    """The first thing that must be done for the coming round to be paired. That may be the pairing itself.

    The label and the blockers are messages, since a pairing job may store them.
    """

    step: Step
    round_number: int
    label: str
    blockers: tuple[str, ...] = ()  # why the step cannot be taken yet
    notes: tuple[str, ...] = ()  # what the arbiter should know before taking it
    left_out: int = 0  # how many have not checked in
    postponed: tuple[boards.Board, ...] = ()  # they may have been played by now


def is_outdated(draft: Round) -> bool:
    """Whether anything that the engine read for this draft has changed since."""
    return draft.is_draft and draft.input_digest != snapshot(draft.tournament, SnapshotKind.PAIRING).digest


def readiness(tournament: Tournament, published: list[Round]) -> Readiness:
    """What is due after these published rounds, leaving aside any pairing job or draft."""
    number, format = len(published) + 1, format_of(tournament)
    if (current := format.current_round(published)) and not current.is_closed:
        due = _enter_results_step(tournament, current.number)
        if format.last_paired_on_results(len(published)) >= current.number:
            return due
        # No pairing came before this round to remind the desk of these.
        overdue = (board for board in boards.postponed(tournament) if board.round_number < current.number)
        return replace(due, postponed=tuple(overdue))
    if number > tournament.last_round:
        return _after_the_last_round(tournament, published)

    plans = [(row.plan, row.entry.name) for row in roster(tournament).rows]
    blockers, notes = [], []
    if number == 1:
        if len(plans) < 2:
            return Readiness(
                Step.ADD_PLAYERS,
                1,
                readiness_messages.ADD_PLAYERS(),
                notes=(_("Pairing needs at least two players."),),
            )
        notes += format.warnings(tournament)
        if Feature.SCHEDULE in format.features:
            return _schedule_step(tournament, notes)
        if not start_list.is_confirmed(tournament):
            if not tournament.initial_colour:
                blockers.append(readiness_messages.NO_INITIAL_COLOUR())
            return Readiness(
                Step.CHECK_START_LIST, 1, readiness_messages.CHECK_START_LIST(), tuple(blockers), tuple(notes)
            )

    playing = sum(plan is Plan.PLAYS for plan, _name in plans)
    if playing < 2:
        found = readiness_messages.ONE_PLAYER_LEFT if playing else readiness_messages.NOBODY_LEFT
        blockers.append(found(round=number))
    if missing := [name for plan, name in plans if plan is Plan.NOT_CHECKED_IN]:
        notes.append(left_out_note(missing))
    label = readiness_messages.PAIR(round=number)
    return Readiness(Step.PAIR, number, label, tuple(blockers), tuple(notes), len(missing))


def left_out_note(names: list[str]) -> str:
    figures = {"names": "; ".join(names[:_NAMES_IN_A_NOTE]), "more": len(names) - _NAMES_IN_A_NOTE}
    if len(names) > _NAMES_IN_A_NOTE:
        return _("Not checked in, and so left out: %(names)s; and %(more)d more.") % figures
    return _("Not checked in, and so left out: %(names)s.") % figures


def in_play_note(tournament: Tournament, round_number: int) -> str:
    count = len(boards.numbers_in_play(tournament, round_number))
    note = ngettext("%(count)d board has no result yet.", "%(count)d boards have no result yet.", count)
    return note % {"count": count}


def _schedule_step(tournament: Tournament, notes: list[str]) -> Readiness:
    blockers = tuple(draws.obstacles(tournament))
    if not start_list.is_confirmed(tournament):
        if tournament.start_list_digest:
            notes.append(_("The field has changed since the last draw."))
        return Readiness(Step.DRAW, 1, readiness_messages.DRAW(), blockers, tuple(notes))
    notes.append(_("Players see no round until then."))
    return Readiness(Step.PUBLISH_SCHEDULE, 1, readiness_messages.PUBLISH_SCHEDULE(), blockers, tuple(notes))


def _enter_results_step(tournament: Tournament, number: int) -> Readiness:
    label = readiness_messages.ENTER_RESULTS(round=number)
    return Readiness(Step.ENTER_RESULTS, number, label, notes=(in_play_note(tournament, number),))


def _after_the_last_round(tournament: Tournament, published: list[Round]) -> Readiness:
    if is_finished(tournament):
        return Readiness(Step.FINISHED, tournament.last_round, readiness_messages.DOWNLOAD_REPORT())
    postponed = tuple(boards.postponed(tournament))
    if not postponed:
        in_play = next((round for round in published if not round.is_closed), published[-1])
        return _enter_results_step(tournament, in_play.number)
    number = postponed[0].round_number
    label = readiness_messages.ENTER_POSTPONED(round=number)
    return Readiness(
        Step.ENTER_RESULTS, number, label, notes=(_("Until then nothing is final."),), postponed=postponed
    )
