"""What each format means in a TRF: its codes in record 192, and what its rounds must look like.

Nothing else in `trf_io` asks which format an event has.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from pairing import Colour, Event, Record, RoundRobin, Swiss, System
from pairing import _internal as library  # which loads the Berger tables only for a round robin
from pairing._internal import ABSENT, MAX_ROUNDS, ZERO, Format, rules_of
from trf_io._findings import Finding, Notes, Place, Severity, quoted
from trf_io._report import SWISS
from trf_io._texts import formats as texts

# Where a format has two codes, the first is written: Gacrux knows none of those that end in _Gn.
_ROUND_ROBINS = {
    "BERGER_ROUNDROBIN": RoundRobin(),
    "FIDE_ROUNDROBIN": RoundRobin(),
    "BERGER_DOUBLEROUNDROBIN": RoundRobin(2, swap=False),
    "FIDE_DOUBLEROUNDROBIN": RoundRobin(2),
    "CUSTOM_ROUNDROBIN": RoundRobin(custom=True),
}
_ROUND_ROBIN_IN_WORDS = re.compile(r"(?i)robin|all.?play.?all|berger|rundenturnier|toutes.rondes")

Records = Mapping[int, Sequence[Record | None]]  # by TPN


def format_named(code: str) -> Format | None:
    """The format that a code of record 192 names, unless it is a Swiss system's or unknown."""
    if found := re.fullmatch("BERGER_ROUNDROBIN_G0?([1-9][0-9]?)", code):
        return RoundRobin(int(found[1]), swap=found[1] != "2")
    return _ROUND_ROBINS.get(code)


def likely_format(event: Event, event_type: str) -> Format | None:
    """The format that a file with no code seems to have, from its rounds or the words of record 092."""
    if not 1 < len(event.players) <= MAX_ROUNDS + 1:
        return None
    counts, size = library.meetings(event), len(event.players)
    all_meet_equally = len(counts) == size * (size - 1) // 2 and len(set(counts.values())) == 1
    # A file may plan further cycles. Any other number of rounds is a Swiss's.
    is_planned_so = event.rounds_paired == event.rounds or (
        size > 2 and not event.rounds % (size - 1 + size % 2)
    )
    if (all_meet_equally and is_planned_so) or _ROUND_ROBIN_IN_WORDS.search(event_type):
        return RoundRobin(custom=True)
    return None


class TrfFormat:
    """The Swiss, and what the reader, the writer and the checklist ask of every format."""

    event_type = SWISS  # record 092

    def code(self, event: Event, baku: bool) -> str:
        """The value of record 192."""
        return ("FIDE_BURSTEIN" if event.system is System.BURSTEIN else "FIDE_DUTCH") + "_BAKU" * baku

    def sized(self, format: Format, records: Records, planned: int | None) -> tuple[Format, int | None]:
        """The format with what its code leaves open, and the event's number of rounds if that is known."""
        return format, planned

    def as_played(self, event: Event) -> Event:
        """The event with the format that its rounds show."""
        return event

    def checked_against_code(self, event: Event, code: str, place: Place, notes: Notes) -> Event:
        """Warn if the rounds contradict the file's code, and return the event as it is to be paired further."""
        return event

    def schedule_findings(self, event: Event) -> Iterator[Finding]:
        yield from ()

    def after_round(self, event: Event, number: int) -> Event:
        """The event without its later rounds."""
        return event.before(number + 1)


class _RoundRobinFormat(TrfFormat):
    event_type = "Individual: Round-Robin"

    def code(self, event: Event, baku: bool) -> str:
        format = _round_robin(self.as_played(event).format)
        if format.custom:
            return "CUSTOM_ROUNDROBIN"
        plain = RoundRobin(format.cycles, swap=format.swap or format.cycles != 2)
        named = (code for code, each in _ROUND_ROBINS.items() if each == plain)
        return next(named, f"BERGER_ROUNDROBIN_G{format.cycles}")

    def sized(self, format: Format, records: Records, planned: int | None) -> tuple[Format, int | None]:
        format = _round_robin(format)
        if len(records) < 2:
            return format, planned
        if format.custom:
            format = replace(format, cycles=_cycles_in(records, planned))
        return format, (format.custom and planned) or library.round_count(len(records), format.cycles)

    def as_played(self, event: Event) -> Event:
        """Rests are worth nothing. A custom schedule is the table's only if all of it is there to show that."""
        format = _round_robin(event.format)
        table = replace(format, custom=False)
        fitting = (t for t in (table, replace(table, swap=not table.swap)) if not _first_deviation(event, t))
        if not format.custom or event.rounds_paired >= event.rounds == _round_count(event, format):
            format = next(fitting, replace(format, custom=True))

        def rests(records: Sequence[Record | None]) -> tuple[Record, ...]:
            return tuple(r if r and r.opponent else ABSENT for r in records)

        players = (
            replace(p, records=rests(p.history(event.rounds_paired)), virtual_points=())
            for p in event.players
        )
        scoring = replace(event.scoring, zero_bye=ZERO)
        return replace(event, players=tuple(players), scoring=scoring, forbidden=(), format=format)

    def checked_against_code(self, event: Event, code: str, place: Place, notes: Notes) -> Event:
        """The rounds decide about the swap. Another deviation leaves the format, so that a check can show it."""
        stated, played = _round_robin(event.format), self.as_played(event)
        if stated.custom or not (number := _first_deviation(event, stated)):
            return replace(played, format=stated)
        is_custom = _round_robin(played.format).custom
        text = texts.NOT_THE_TABLE if is_custom else texts.OTHER_SWAP
        message = text(text=quoted(code), round=number, fitting=self.code(event, baku=False))
        notes.warn("schedule-contradicted", message, place)
        return replace(played, format=stated) if is_custom else played

    def schedule_findings(self, event: Event) -> Iterator[Finding]:
        due, counts, size = _round_robin(event.format).cycles, library.meetings(event), len(event.players)
        for (first, second), count in sorted(counts.items()):
            if count > due:
                message = texts.MEET_TOO_OFTEN(opponent=second, count=count, due=due)
                yield Finding(Severity.WARNING, "meet-too-often", message, player=first, field="rounds")
        if event.rounds_paired >= event.rounds:
            short = (pair for pair in combinations(sorted(event.by_tpn), 2) if counts[pair] < due)
            if pair := next(short, None):
                count = size * (size - 1) // 2 - sum(each >= due for each in counts.values())
                message = texts.MEET_TOO_SELDOM(count=count, first=pair[0], second=pair[1])
                yield Finding(Severity.WARNING, "meet-too-seldom", message, field="rounds")

    def after_round(self, event: Event, number: int) -> Event:
        """Whether the schedule is the table's, and who is ranked, are still decided by all the rounds."""
        format = replace(
            _round_robin(self.as_played(event).format), withdrawn=rules_of(event.format).not_ranked(event)
        )
        players = tuple(replace(player, records=tuple(player.history(number))) for player in event.players)
        return replace(event, players=players, format=format)


_FORMATS = {Swiss: TrfFormat(), RoundRobin: _RoundRobinFormat()}


def trf_format(format: Format) -> TrfFormat:
    return _FORMATS[type(format)]


def _round_robin(format: Format) -> RoundRobin:
    assert isinstance(format, RoundRobin)
    return format


def _round_count(event: Event, format: RoundRobin) -> int:
    return library.round_count(len(event.players), format.cycles)


def _first_deviation(event: Event, format: RoundRobin) -> int | None:
    """The first round that is not the Berger table's. A forfeit may lack its colours."""
    if not event.rounds_paired:
        return None
    if len(event.players) < 2 or _round_count(event, format) > MAX_ROUNDS:
        return 1
    players = sorted(event.players, key=lambda player: player.tpn)
    schedule = library.schedule(len(players), format)
    for number, (boards, _) in enumerate(schedule[: event.rounds_paired], 1):
        for white, black in boards:
            record = players[white - 1].record(number)
            if not record or record.opponent != players[black - 1].tpn or record.colour is Colour.BLACK:
                return number
    return len(schedule) + 1 if event.rounds_paired > len(schedule) else None


def _cycles_in(records: Records, planned: int | None) -> int:
    """How often the players of a schedule that is not the table's are meant to meet."""
    counts = Counter(
        (tpn, r.opponent) for tpn, own in records.items() for r in own if r and (r.opponent or 0) > tpn
    )
    pairs, most = len(records) * (len(records) - 1) // 2, max(counts.values(), default=0)
    fewest = min(counts.values()) if len(counts) == pairs else 0
    # A wider spread is a fault in the schedule, and no sign of a further cycle.
    cycles = most if most - fewest <= 1 else round(counts.total() / pairs)
    if planned and planned > library.last_round_paired(records.values()):
        cycles = max(cycles, planned // library.round_count(len(records), 1))
    return max(cycles, 1)
