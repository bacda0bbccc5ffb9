"""A tournament as a TRF: the rating report, and what the engine reads."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from pairing import Title, __version__
from tournaments.models import Entry, Tournament
from tournaments.services.refusals import Refused
from tournaments.services.snapshots import Snapshot, View, snapshots
from tournaments.services.standings import standings_of
from trf_io import Details, Header, Report, write_trf

VERSIONS = ("trf26", "trf16")


@dataclass(frozen=True)
class Download:
    filename: str
    content: bytes
    is_final: bool


def export(tournament: Tournament, version: str = "trf26") -> Download:
    """The report as things stand. It holds birth dates, so it is for the desk and the federation only."""
    if version not in VERSIONS:
        raise Refused(_("Choose TRF-2026 or TRF16."), "version")
    for_rating, for_standings = snapshots(tournament, View.RATING, View.STANDINGS)
    text = write_trf(report(for_rating, for_standings), "trf16" if version == "trf16" else "trf26")
    stage = "final" if for_standings.is_finished else f"interim-round-{len(for_standings.rounds)}"
    suffix = "-trf16" if version == "trf16" else ""
    return Download(f"{tournament.slug}-{stage}{suffix}.trf", text.encode(), for_standings.is_finished)


def report(for_rating: Snapshot, for_standings: Snapshot) -> Report:
    """Its totals follow its own results, and its ranks the standings (C.04.2 4.3)."""
    tournament = for_rating.tournament
    table = standings_of(for_standings, len(for_standings.rounds))
    header = Header(
        name=tournament.name,
        city=tournament.place,
        federation=tournament.federation,
        start_date=tournament.start_date,
        end_date=tournament.end_date,
        chief_arbiter=tournament.chief_arbiter,
        deputy_arbiters=tuple(tournament.deputy_arbiters.splitlines()),
        time_control=tournament.time_control,
        round_dates=tuple(round.date for round in for_rating.rounds),
        tiebreaks=table.tiebreaks,
        program=f"Burstein {__version__}",
    )
    details = {row.entry.tpn: _details(tournament, row.entry, row.rank) for row in table.rows}
    return Report(for_rating.event, header, details, baku=tournament.baku)


def engine_input(before: Snapshot) -> str:
    """Only names and ratings, so that anyone may be shown it."""
    return write_trf(Report(before.event, Header(name=before.tournament.name)), "trf26")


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
