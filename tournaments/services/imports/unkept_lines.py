"""Names the lines of a TRF that are read, but that a tournament on the site has no place for."""

from collections.abc import Iterator
from itertools import accumulate

from tournaments.messages import imports as texts
from tournaments.models import Tournament
from trf_io import Finding, Reading, Severity
from trf_io._internal import Notes, quoted, trf_format

MAX_COMMENTS = 5000
MAX_COMMENT_CHARACTERS = 500_000  # in all


def line_of(reading: Reading, *codes: str) -> int | None:
    """The number of the last line with one of these codes, which is the one that counts."""
    return max((number for code in codes for number in reading.record_lines.get(code, ())), default=None)


def kept_comments(reading: Reading) -> list[str]:
    """The file's comments, as far as the site's limits go."""
    comments = reading.report.comments[:MAX_COMMENTS]
    return list(comments[: sum(size <= MAX_COMMENT_CHARACTERS for size in accumulate(map(len, comments)))])


def findings(reading: Reading, tournament: Tournament) -> Iterator[Finding]:
    """A finding for each such line, unless the tournament's own TRF would say the same."""
    report, header = reading.report, reading.report.header
    seeding = f"{header.national_federation} {header.start_rank_method}"
    is_own_seeding = header.national_federation in ("", tournament.federation or "FID") and (
        header.start_rank_method in ("", "NIDOF")
    )
    for code, text, is_lost in (
        ("092", header.event_type, header.event_type != trf_format(report.event.format).event_type),
        ("172", seeding, not is_own_seeding),
        ("182", header.program, header.program and not header.program.startswith("Burstein ")),
    ):
        if is_lost:
            message = texts.RECORD_NOT_KEPT(record=code, text=quoted(text))
            yield Finding(Severity.ASSUMPTION, "not-kept", message, line_of(reading, code))
    if any(header.round_dates[tournament.planned_rounds :]):
        yield Finding(Severity.WARNING, "not-kept", texts.LATE_DATES_NOT_KEPT(), line_of(reading, "132"))
    notes = Notes()
    if any(report.details_of(p).national_rating not in (None, p.rating) for p in report.event.players):
        numbers = list(reading.record_lines.get(header.national_federation, ()))
        notes.warn_of_lines("not-kept", texts.NATIONAL_RATINGS_NOT_KEPT, numbers)
    surplus = list(reading.record_lines.get("###", ())[len(kept_comments(reading)) :])
    notes.warn_of_lines("not-kept", texts.COMMENTS_NOT_KEPT, surplus)
    yield from notes.in_file_order()
