"""A tournament as a TRF: the rating report, and what the engine reads."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from pairing import Title, __version__
from tournaments.exports.trf_comments import comments
from tournaments.formats import Feature, format_of, offers
from tournaments.messages.checklist import ERASED_PLAYER, PAIRING_ONLY_RATING
from tournaments.models import Entry, Tournament
from tournaments.services.refusals import Refused
from tournaments.services.state.decisions import shown_in
from tournaments.services.state.snapshots import Snapshot, SnapshotKind, snapshots
from tournaments.services.state.standings import ranking
from trf_io import Details, Finding, Header, Report, Severity, checklist, write_trf
from trf_io._internal import errors_in, trf_format

VERSIONS = ("trf26", "trf16")


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes
    is_final: bool


@dataclass(frozen=True)
class CheckedReport:
    """The report with its checklist. Errors block a final report, but never an interim one."""

    report: Report
    entries: dict[int, Entry]  # by TPN
    findings: tuple[Finding, ...]
    rounds: int
    is_finished: bool

    @property
    def errors(self) -> tuple[Finding, ...]:
        return errors_in(self.findings)

    @property
    def is_final(self) -> bool:
        return self.is_finished and not self.errors

    @property
    def id_errors(self) -> tuple[Finding, ...]:
        return tuple(filter(_is_lacking_id, self.findings))

    @property
    def lacking_ids(self) -> int:
        return count_lacking_ids(self.findings)

    @property
    def submission_errors(self) -> tuple[Finding, ...]:
        """The errors but for missing FIDE IDs, since it is the federation that issues those."""
        return tuple(error for error in self.errors if not _is_lacking_id(error))

    @property
    def can_be_submitted(self) -> bool:
        return self.is_finished and not self.submission_errors


def count_lacking_ids(findings: Iterable[Finding]) -> int:
    """How many players have played and have no FIDE ID."""
    return sum(map(_is_lacking_id, findings))


def _is_lacking_id(finding: Finding) -> bool:
    return finding.code == "no-fide-id" and finding.severity is Severity.ERROR


def review(tournament: Tournament, after_round: int | None = None) -> CheckedReport:
    """The report and its checklist, as things stand or after an earlier round."""
    for_rating, for_standings = snapshots(tournament, SnapshotKind.RATING, SnapshotKind.STANDINGS)
    tournament, published = for_rating.tournament, len(for_standings.rounds)
    rounds = published if after_round is None else after_round
    rating_report = report(for_rating, for_standings, rounds)
    findings = checklist(rating_report, rated=tournament.fide_rated, final_round=tournament.final_round)
    erased = {tpn: entry for tpn, entry in for_rating.entries.items() if entry.is_erased}
    # Erased details cannot be fixed, so findings about them must not block the other players' results.
    findings = tuple(finding for finding in findings if finding.round or finding.player not in erased)
    findings += (*_pairing_only_rating_warnings(for_rating), *_erasure_warnings(erased))
    return CheckedReport(
        rating_report, for_rating.entries, findings, rounds, for_standings.is_finished and rounds == published
    )


def export(tournament: Tournament, version: str = "trf26", after_round: int | None = None) -> Download:
    """The TRF file. It holds birth dates, so it is for the desk and the federation only."""
    if version not in VERSIONS:
        raise Refused(_("Choose TRF-2026 or TRF16."), "version")
    reviewed = review(tournament, after_round)
    text = write_trf(reviewed.report, "trf16" if version == "trf16" else "trf26")
    # A whole schedule has all its rounds from the start, so their number says nothing of how far play has come.
    is_whole = offers(tournament, Feature.SCHEDULE) and reviewed.rounds in (0, reviewed.report.event.rounds)
    stage = "final" if reviewed.is_final else "interim" if is_whole else f"interim-round-{reviewed.rounds}"
    suffix = "-trf16" if version == "trf16" else ""
    return Download(f"{tournament.slug}-{stage}{suffix}.trf", text.encode(), reviewed.is_final)


def report(for_rating: Snapshot, for_standings: Snapshot, after_round: int | None = None) -> Report:
    """The rating report. Its points follow the results for rating, and its ranks the standings (C.04.2 4.3)."""
    tournament, event, published = for_rating.tournament, for_rating.event, len(for_standings.rounds)
    table = ranking(for_standings, published if after_round is None else after_round)
    decided = shown_in(for_standings, table)
    if table.round < published:
        event = trf_format(event.format).after_round(event, table.round)
    if not published:
        event = replace(event, rounds=format_of(tournament).round_count(tournament) or 1)
    details = {row.tpn: _details(tournament, for_standings.entries[row.tpn], row.rank) for row in table.rows}
    return Report(
        event,
        header(tournament, decided.codes_in_file),
        details,
        baku=tournament.baku,
        comments=(*comments(for_rating, table.round), *decided.comments()),
        final_round=tournament.final_round if tournament.final_round == table.round < event.rounds else None,
    )


def header(tournament: Tournament, tiebreaks: tuple[str, ...] = ()) -> Header:
    days = tournament.round_dates[: format_of(tournament).round_count(tournament)]
    return Header(
        name=tournament.name,
        city=tournament.place,
        federation=tournament.federation,
        start_date=tournament.start_date,
        end_date=tournament.end_date,
        chief_arbiter=tournament.chief_arbiter,
        deputy_arbiters=tuple(tournament.deputy_arbiters.splitlines()),
        time_control=tournament.time_control,
        round_dates=tuple(date.fromisoformat(day) if day else None for day in days),
        tiebreaks=tiebreaks,
        program=f"Burstein {__version__}",
    )


def engine_input(before: Snapshot) -> str:
    """The TRF that the engine reads. It has no personal details beyond names and ratings, so anyone may see it."""
    return write_trf(Report(before.event, Header(name=before.tournament.name)), "trf26")


def _pairing_only_rating_warnings(state: Snapshot) -> Iterator[Finding]:
    for tpn, entry in state.entries.items() if state.tournament.fide_rated else ():
        if entry.fide_id and entry.rating and not entry.fide_rating:
            text = PAIRING_ONLY_RATING(name=entry.name)
            yield Finding(Severity.WARNING, "no-fide-rating", text, player=tpn, field="fide_rating")


def _erasure_warnings(erased: dict[int, Entry]) -> Iterator[Finding]:
    for tpn, entry in erased.items():
        yield Finding(Severity.WARNING, "erased", ERASED_PLAYER(name=entry.name), player=tpn, field="name")


def _details(tournament: Tournament, entry: Entry, rank: int) -> Details:
    return Details(
        title=Title(entry.title) if entry.title else None,
        # FIDE must not take an estimate for one of its ratings; other readers expect to see a rating.
        fide_rating=entry.fide_rating or (None if tournament.fide_rated else entry.rating),
        fide_id=entry.fide_id,
        federation=entry.federation,
        sex=entry.sex,
        birth_date=entry.birth_date,
        national_id=entry.national_id,
        latin_name=entry.latin_name,
        rank=rank,
    )
