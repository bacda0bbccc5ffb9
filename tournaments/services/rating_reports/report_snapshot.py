"""An event's report at one moment, whether stored as a submission or taken just now."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import unified_diff
from functools import cached_property
from hashlib import sha256

from tournaments.exports.trf import CheckedReport
from tournaments.formats import FORMATS, format_name
from tournaments.messages.erased import ERASED
from tournaments.models import Submission, Tournament
from trf_io import Finding, Report, read_trf, write_trf
from trf_io._internal import lines_to_compare, parse_time_control, player_names


@dataclass(frozen=True)
class ReportSnapshot:
    trf: str  # TRF-2026
    entry_ids: dict[str, int]
    findings: Sequence[Finding]
    fide_rated: bool

    @classmethod
    def of(cls, review: CheckedReport, *, fide_rated: bool) -> ReportSnapshot:
        ids = {str(tpn): entry.pk for tpn, entry in review.entries.items()}
        return cls(write_trf(review.report), ids, review.findings, fide_rated)

    @classmethod
    def stored(cls, submission: Submission) -> ReportSnapshot:
        return cls(submission.trf, submission.entry_ids, submission.findings, submission.fide_rated)

    @cached_property
    def report(self) -> Report:
        return read_trf(self.trf).report

    @cached_property
    def format_settings(self) -> Tournament:
        """An unsaved tournament with the file's format, of which `tournaments.formats` can be asked."""
        name = format_name(self.report.event.format)
        return Tournament(format=name, **FORMATS[name].settings_from(self.report.event))

    @cached_property
    def erased(self) -> set[int]:
        """The entries whose personal data had been erased by then."""
        names = player_names(self.trf)
        return {self.entry_ids.get(str(tpn), 0) for tpn, name in names.items() if ERASED.fullmatch(name)}

    def lines_unlike(self, older: ReportSnapshot) -> list[str]:
        """The diff from the older report: removed lines after a -, added ones after a +. Empty if it is the same."""
        old, new = (side._comparable_lines(self.erased) for side in (older, self))  # noqa: SLF001
        # An earlier release wrote as typed what it did not understand. Understanding it now is no correction.
        if _time_control_in(old) == _time_control_in(new) is not None:
            old, new = ([line for line in side if line[:3] not in ("122", "222")] for side in (old, new))
        lines = list(unified_diff(old, new, n=0, lineterm=""))[2:]
        return [line for line in lines if not line.startswith("@@")]

    def difference_from(self, older: ReportSnapshot) -> str:
        """A digest of what differs from the older report, or "" if nothing does."""
        lines = self.lines_unlike(older) + [str(self.fide_rated)] * (self.fide_rated != older.fide_rated)
        return sha256(repr(lines).encode()).hexdigest() if lines else ""

    def _comparable_lines(self, erased: set[int]) -> list[str]:
        """The lines to compare. They leave out comments and erased details, since a change there is no correction."""
        return lines_to_compare(self.trf, {int(tpn) for tpn, pk in self.entry_ids.items() if pk in erased})

    @property
    def time_control(self) -> str:
        """The file's time control: a message if it is understood, or else the text as it was typed."""
        text = self.report.header.time_control
        return control.message if (control := parse_time_control(text)) else text

    @property
    def remarks(self) -> list[str]:
        """The hand pairings and corrections that the file mentions."""
        return list(self.report.comments)

    def file(self, version: str = "trf26") -> bytes:
        if version == "trf26":
            return self.trf.encode()
        return write_trf(self.report, "trf16").encode()


def _time_control_in(lines: list[str]) -> str | None:
    controls = (parse_time_control(line[4:]) for line in lines if line.startswith("122"))
    return next((str(control) for control in controls if control), None)
