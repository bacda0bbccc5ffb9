"""Plans the import of a TRF: the tournament that it would become, with its errors and warnings. Nothing here writes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import Event, Player, Result, Scoring, System, standings
from pairing._internal import (
    FORFEITS,
    PLAYED_GAMES,
    grouped,
    is_tiebreak,
    listed,
    rules_of,
)
from tournaments.formats import FORMATS, Feature, format_of, offers, uses
from tournaments.messages import in_words
from tournaments.models import Entry, Tournament
from tournaments.models.details import DETAILS
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.models.import_check import ImportCheck
from tournaments.models.round import RESULT_NAMES
from tournaments.models.tournament import UNPLAYED
from tournaments.services.imports import file_decisions, file_formats, unkept_lines
from tournaments.services.imports.acceleration import under_baku
from tournaments.services.imports.unkept_lines import line_of
from tournaments.services.input_validation import clean
from tournaments.services.participants import forbidden_groups
from tournaments.services.refusals import Refused
from tournaments.services.tournament import settings
from tournaments.services.tournament.format_change import fitted_settings
from tournaments.services.tournament.tiebreak_order import MAX_TIEBREAKS, without_repeats
from trf_io import Finding, Reading, Severity
from trf_io._internal import (
    People,
    decisions_in,
    errors_in,
    fold,
    quoted,
    tidy,
    trf_format,
    without_decisions,
)

CHOICES = frozenset({"name", "planned_rounds", "system", "visibility", "fide_rated"})
# The record of each detail of the event.
_RECORDS = {
    "place": "022",
    "federation": "032",
    "start_date": "042",
    "end_date": "052",
    "chief_arbiter": "102",
    "deputy_arbiters": "112",
    "time_control": "122",
}


class Facts(NamedTuple):
    """A file's totals, which the preview shows so that the arbiter can recognise the event."""

    players: int
    rounds: int
    games: int
    forfeits: int
    points: Decimal  # the file's own totals, which may or may not count a coming bye


@dataclass(frozen=True)
class ImportPlan:
    """The tournament that a file would become, with the errors and warnings about it."""

    tournament: Tournament  # not saved, like the entries
    entries: dict[int, Entry]  # by TPN
    event: Event
    systems: dict[int, System]  # by round number, if the file gives its system and planned rounds
    findings: list[Finding]
    facts: Facts
    comments: list[str]

    @property
    def errors(self) -> tuple[Finding, ...]:
        return errors_in(self.findings)

    @property
    def is_accelerated(self) -> bool:
        return any(any(player.virtual_points) for player in self.event.players)

    def with_names(self, checks: Iterable[ImportCheck]) -> list[ImportCheck]:
        """The checks of its rounds, as they are shown."""
        names = {tpn: entry.name for tpn, entry in self.entries.items()}
        return [check.with_names(names) for check in checks]

    def rows(self) -> list[tuple[Entry, Decimal | None]]:
        """Each entry with its points as the site will count them, if it does."""
        table = standings(self.event, ()).by_tpn
        return [
            (entry, table[tpn].points if table[tpn].is_ranked else None)
            for tpn, entry in self.entries.items()
        ]


def suggested_choices(reading: Reading) -> dict[str, Any]:
    """The import form's initial values, taken from the file."""
    report = reading.report
    values = {
        "name": tidy(report.header.name)[:120].strip() or _("Imported tournament"),
        "planned_rounds": report.event.rounds,
        "system": "" if report.foreign_system else report.event.system.value,
        "fide_rated": any(each.fide_id and each.fide_rating for each in report.details.values()),
    }
    return _used_by_format(reading, values)


def _used_by_format(reading: Reading, choices: Mapping[str, Any]) -> dict[str, Any]:
    unused = FORMATS[file_formats.name_in(reading)].unused_settings
    return {name: value for name, value in choices.items() if name not in unused}


def prepare(reading: Reading, choices: Mapping[str, Any]) -> ImportPlan:
    """Plan the import. A bad choice is refused under its field, and faults in the file become the plan's findings."""
    report, findings = reading.report, list(reading.findings)
    choices = _used_by_format(reading, choices)
    chosen = {**suggested_choices(reading), **choices}
    if "planned_rounds" in choices:
        findings = [finding for finding in findings if finding.code != "rounds"]  # its guess is not needed
        if not reading.states_rounds and not str(choices["planned_rounds"]).strip():
            message = _("Give the number of rounds that were planned. The file has paired %(count)d of them.")
            raise Refused(message % {"count": report.event.rounds_paired}, "planned_rounds")
    if "system" in chosen and not chosen["system"]:
        message = _(
            "The file's system is %(name)s, which Burstein does not pair. Choose one to carry on with."
        )
        raise Refused(message % {"name": in_words(quoted(report.foreign_system))}, "system")
    tournament = Tournament(format=file_formats.name_in(reading), **clean(Tournament, chosen, CHOICES))
    format = format_of(tournament)
    event = format.as_imported(report.event)
    vars(tournament).update(format.settings_from(event))
    tournament.planned_rounds = tournament.planned_rounds if "planned_rounds" in chosen else event.rounds
    if objection := format.objection_to_import(event):
        findings.append(Finding(Severity.ERROR, "format", objection))
    last_recorded_round = max((len(player.records) for player in report.event.players), default=0)
    if tournament.planned_rounds < last_recorded_round:
        raise Refused(
            _("The file already holds round %(round)d.") % {"round": last_recorded_round}, "planned_rounds"
        )
    _copy_header(tournament, reading, findings)
    _copy_rules(tournament, reading, findings)
    paired = report.event.rounds_paired
    players = tuple(_with_bookable_byes(p, paired, reading, findings) for p in report.event.players)
    event = replace(
        event, players=players, rounds=tournament.planned_rounds, system=System(tournament.system)
    )
    entries = {player.tpn: _entry(player, reading, findings) for player in players}
    file_decisions.copy_to(entries, tournament, event, decisions_in(report))
    findings += _duplicate_findings(entries, reading)
    if accelerated := under_baku(reading, event, findings):
        event, tournament.baku = accelerated, True
    for player in () if tournament.baku else players:
        entries[player.tpn].virtual_points = [str(points) for points in player.virtual_points]
    if offers(tournament, Feature.SCHEDULE):
        findings += () if objection else _schedule_findings(event, reading, entries)
    elif report.final_round and report.final_round < event.rounds:
        tournament.final_round = report.final_round
        message = _("The event was ended early, after round %(round)d.") % {"round": report.final_round}
        findings.append(Finding(Severity.ASSUMPTION, "ended-early", message))
    else:
        findings += _coming_round_findings(event, entries)
    findings += unkept_lines.findings(reading, tournament)
    known = range(1, paired + 1) if reading.system and reading.states_rounds else ()
    systems = {number: report.event.system_for(number) for number in known}
    return ImportPlan(
        tournament,
        entries,
        event,
        systems,
        findings,
        facts_of(reading),
        without_decisions(unkept_lines.kept_comments(reading)),
    )


def facts_of(reading: Reading) -> Facts:
    event = reading.report.event
    results = [r.result for p in event.players for r in p.records if r and (r.opponent or 0) > p.tpn]
    decided = PLAYED_GAMES
    return Facts(
        len(event.players),
        event.rounds_paired,
        sum(result in decided for result in results),
        sum(result in FORFEITS for result in results),
        sum(reading.stated_points.values(), Decimal(0)),
    )


def _storable_values(
    model: type[Entry | Tournament], values: dict[str, Any], findings: list[Finding], **place: Any
) -> dict[str, Any]:
    """The values that the site can hold. Each of the others is left out with a warning."""
    try:
        return clean(model, values, values)
    except Refused as refusal:
        for name, reason in refusal.errors.items():
            message = _("%(value)s is left out. %(reason)s")
            about = {"value": in_words(quoted(str(values[str(name)]))), "reason": reason}
            findings.append(Finding(Severity.WARNING, f"left-out-{name}", message % about, **place))
        return clean(model, {k: v for k, v in values.items() if k not in refusal.errors}, values)


def _copy_header(tournament: Tournament, reading: Reading, findings: list[Finding]) -> None:
    """Copy the place, dates, arbiters and time control to the tournament."""
    header = reading.report.header
    values = {
        "place": header.city,
        "federation": header.federation,
        "start_date": header.start_date,
        "end_date": header.end_date,
        "chief_arbiter": header.chief_arbiter,
        "deputy_arbiters": "\n".join(header.deputy_arbiters),
        "time_control": header.time_control,
    }
    if header.start_date and header.end_date and header.end_date < header.start_date:
        message = _("The last day, %(day)s, comes before the first, and is left out.")
        findings.append(
            Finding(
                Severity.WARNING,
                "dates-reversed",
                message % {"day": values.pop("end_date")},
                line_of(reading, "052"),
            )
        )
    for name, value in values.items():
        line = line_of(reading, _RECORDS[name])
        vars(tournament).update(_storable_values(Tournament, {name: value}, findings, line=line))
    days = header.round_dates[: tournament.planned_rounds]
    tournament.round_dates = [day.isoformat() if day else "" for day in days]


def _copy_rules(tournament: Tournament, reading: Reading, findings: list[Finding]) -> None:
    """Copy the initial colour, tie-breaks and scoring to the tournament, and check the forbidden groups' size."""
    event, (codes, given, _expelled) = reading.report.event, decisions_in(reading.report)
    known = [code for code in codes if is_tiebreak(code) or code in given]
    if uses(tournament, "initial_colour"):
        tournament.initial_colour = event.initial_colour.value
    tournament.tiebreaks = without_repeats(known)[:MAX_TIEBREAKS] or tournament.tiebreaks
    as_stated = Tournament(tiebreaks=tournament.tiebreaks)
    tournament.tiebreaks = fitted_settings(tournament, was=as_stated)["tiebreaks"]
    if known and tournament.tiebreaks != as_stated.tiebreaks:
        message = _("The event’s format does not allow all of %(stated)s. The standings use %(used)s.")
        about = {"stated": ", ".join(as_stated.tiebreaks), "used": ", ".join(tournament.tiebreaks)}
        findings.append(
            Finding(Severity.WARNING, "tiebreak-not-allowed", message % about, line_of(reading, "202", "212"))
        )
    if unknown := [quoted(code) for code in codes if not is_tiebreak(code) and code not in given]:
        message = _("Burstein does not know the tie-breaks %(unknown)s. The standings use %(used)s.")
        about = {"unknown": in_words(listed(unknown, ", ")), "used": ", ".join(tournament.tiebreaks)}
        findings.append(
            Finding(Severity.WARNING, "unknown-tiebreak", message % about, line_of(reading, "202", "212"))
        )
    if len(without_repeats(known)) > MAX_TIEBREAKS:
        message = _("The site keeps only these tie-breaks: %(used)s.") % {
            "used": ", ".join(tournament.tiebreaks)
        }
        findings.append(
            Finding(Severity.WARNING, "too-many-tiebreaks", message, line_of(reading, "202", "212"))
        )
    if sum(len(group.tpns) for group in event.forbidden) > forbidden_groups.MAX_IMPORTED_MEMBERS:
        most = forbidden_groups.MAX_IMPORTED_MEMBERS
        message = ngettext(
            "The file's forbidden pairs and groups list more than the limit of %(most)s player in all.",
            "The file's forbidden pairs and groups list more than the limit of %(most)s players in all.",
            most,
        )
        findings.append(
            Finding(Severity.ERROR, "too-many-forbidden", message % {"most": in_words(grouped(most))})
        )
    scoring = event.scoring
    usual = Scoring.of(scoring.win, scoring.draw, scoring.loss)
    kinds = ["win", "draw", "loss", *(k for k in UNPLAYED if getattr(scoring, k) != getattr(usual, k))]
    points = {f"{kind}_points": getattr(scoring, kind) for kind in kinds}
    points = _used_by_format(reading, points)
    try:
        vars(tournament).update(clean(Tournament, points, points))
        settings.check(tournament, points)
    except Refused as refusal:
        message = _("The site cannot use the file's scoring. %(reason)s") % {"reason": refusal}
        findings.append(Finding(Severity.ERROR, "scoring", message))


def _entry(player: Player, reading: Reading, findings: list[Finding]) -> Entry:
    details = reading.report.details_of(player)
    place: dict[str, Any] = {"line": reading.line_numbers[player.tpn], "player": player.tpn}
    values = {name: getattr(details, name) for name in DETAILS if hasattr(details, name)}
    values |= {"name": player.name, "rating": player.rating}
    entry = Entry(
        tpn=player.tpn, **_storable_values(Entry, {k: v for k, v in values.items() if v}, findings, **place)
    )
    if not entry.name:
        entry.name = _("Player %(tpn)d") % {"tpn": player.tpn}
        message = _("The player has no name, and is called “%(name)s”.") % {"name": entry.name}
        findings.append(Finding(Severity.ASSUMPTION, "named-by-number", message, **place))
    entry.folded_name = fold(entry.name)
    entry.bonus_points = [[number, f"{points:f}"] for number, points in player.bonus_points]
    return entry


def _duplicate_findings(entries: dict[int, Entry], reading: Reading) -> Iterator[Finding]:
    """Warn of players who seem to be in the file twice. Both are entered, since their games were played."""
    earlier: People[Entry] = People()
    for tpn, entry in entries.items():
        if same := earlier.same_as(entry):
            message = _("%(name)s seems to be the same person as player %(tpn)d. Both are entered.")
            text = message % {"name": entry.name, "tpn": same[0].tpn}
            yield Finding(Severity.WARNING, "entered-twice", text, reading.line_numbers[tpn], player=tpn)
        else:
            earlier.add(entry)


def _with_bookable_byes(player: Player, paired: int, reading: Reading, findings: list[Finding]) -> Player:
    """Turn a pairing-allocated bye in a round that is not yet paired into the requested bye nearest in points.

    On this site only a pairing allocates a bye.
    """
    records, points_by_result = list(player.records), reading.report.event.scoring.points
    for number, record in enumerate(records[paired:], paired + 1):
        if record and record.result not in BOOKABLE_BYES:
            kind = min(
                (abs(points_by_result[kind] - points_by_result[record.result]), kind)
                for kind in BOOKABLE_BYES
            )[1]
            records[number - 1] = record._replace(result=kind)
            message = _("The bye that is allocated in advance is booked as: %(bye)s.")
            text, line = message % {"bye": RESULT_NAMES[kind]}, reading.line_numbers[player.tpn]
            findings.append(Finding(Severity.WARNING, "bye-rebooked", text, line, None, player.tpn, number))
    return replace(player, records=tuple(records))


def _schedule_findings(event: Event, reading: Reading, entries: dict[int, Entry]) -> Iterator[Finding]:
    """What is wrong with the file's schedule, and what the site will add to it."""
    paired = event.rounds_paired
    yield from trf_format(event.format).schedule_findings(event)
    if not paired:
        message = _(
            "The file has no rounds. Its numbers are kept as drawn, and the schedule is left to publish."
        )
        yield Finding(Severity.ASSUMPTION, "numbers-drawn", message)
    elif paired < event.rounds:
        message = _("The rounds after round %(round)d are added from the Berger table, and published.")
        severity = Severity.WARNING if reading.report.final_round else Severity.ASSUMPTION
        yield Finding(severity, "rounds-added", message % {"round": paired})
    for tpn in sorted(rules_of(event.format).withdrawn(event.format)):
        message = _("%(name)s is withdrawn, as the file’s comment says.") % {"name": entries[tpn].name}
        yield Finding(Severity.ASSUMPTION, "withdrawn", message, player=tpn)


def _coming_round_findings(event: Event, entries: dict[int, Entry]) -> Iterator[Finding]:
    """Findings about players who may unexpectedly sit out or play the next round: a TRF cannot mark a withdrawal."""
    last = event.rounds_paired
    for player in event.players if last < event.rounds else ():
        coming = player.record(last + 1)
        if coming and coming.result is Result.ZERO_BYE and len(player.records) < event.rounds:
            code, message = "sits-out", _("%(name)s sits out round %(next)d, but is not withdrawn.")
        elif not coming and last and player.history(last)[-1].result is Result.ZERO_BYE:
            code = "plays-on"
            message = _("%(name)s missed round %(last)d, and is paired in round %(next)d unless withdrawn.")
        else:
            continue
        about = {"name": entries[player.tpn].name, "last": last, "next": last + 1}
        yield Finding(Severity.ASSUMPTION, code, message % about, player=player.tpn)
