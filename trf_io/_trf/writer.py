"""Writes a report in the form that most programs accept: ASCII, CRLF, no trailing blanks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Literal

from pairing import Player, Record, Result, standings
from pairing._internal import bonus_after, is_tiebreak, rules_of, tiebreak
from trf_io._names import latin
from trf_io._report import SWISS, Details, Report
from trf_io._time_control import parse_time_control
from trf_io._trf import layout, rule_writer
from trf_io._trf.comments import comment_lines
from trf_io._trf.formats import trf_format

Version = Literal["trf26", "trf16"]

_LETTERS = {result: letter for letter, result in (layout.RATED_LETTERS | layout.BYE_LETTERS).items()}
_UNRATED_LETTERS = _LETTERS | {result: letter for letter, result in layout.UNRATED_LETTERS.items()}


def write_trf(report: Report, version: Version = "trf26") -> str:
    """The report as TRF-2026, or as TRF16 with the engine extensions. Both hold everything that pairing needs."""
    if version not in ("trf26", "trf16"):
        raise ValueError(f"The version must be trf26 or trf16, not {version!r}.")
    is_trf26 = version == "trf26"
    report = replace(report, event=trf_format(report.event.format).as_played(report.event))
    report = _with_ranks(_with_national_ratings(report) if is_trf26 else report)
    players = sorted(report.event.players, key=lambda player: player.tpn)
    lines = [
        *_header_lines(report, is_trf26),
        *(rule_writer.trf26_lines(report.event) if is_trf26 else rule_writer.extension_lines(report.event)),
        *(_player_line(report, player) for player in players),
        *(_national_lines(report, players) if is_trf26 else ()),
        *comment_lines(report),
    ]
    return "".join(line.rstrip() + "\r\n" for line in lines)


def trf_name(name: str, latin_name: str = "") -> str:
    """A name as it is written in a TRF: in Latin letters, and cut to its 33 columns."""
    return latin(latin_name or name)[: layout.NAME_WIDTH].rstrip()


def _with_ranks(report: Report) -> Report:
    details = {player.tpn: report.details_of(player) for player in report.event.players}
    if not all(each.rank for each in details.values()):
        known, rules = filter(is_tiebreak, report.header.tiebreaks), rules_of(report.event.format)
        codes = [code for code in known if not rules.objection(tiebreak(code))] or None
        rows = standings(report.event, codes if report.event.rounds_paired else ["TPN"]).rows
        details = {row.tpn: replace(details[row.tpn], rank=row.rank) for row in rows}
    return replace(report, details=details)


def _with_national_ratings(report: Report) -> Report:
    """The report with each pairing rating that is not the FIDE rating put in the national record."""
    header = report.header
    details = {player.tpn: report.details_of(player) for player in report.event.players}
    for player in report.event.players if not header.start_rank_method else ():
        if player.rating and player.rating != details[player.tpn].fide_rating:
            details[player.tpn] = replace(details[player.tpn], national_rating=player.rating)
    if not any(each.national_rating or each.national_id for each in details.values()):
        return report
    national_first = all(details[p.tpn].national_rating in (None, p.rating) for p in report.event.players)
    codes = (latin(code).upper() for code in (header.national_federation, header.federation))
    header = replace(
        header,
        national_federation=next((code for code in codes if len(code) == 3 and code.isalpha()), "FID"),
        start_rank_method=header.start_rank_method or ("NIDOF" if national_first else "FIDON"),
    )
    return replace(report, header=header, details=details)


def _header_lines(report: Report, is_trf26: bool) -> Iterator[str]:
    header, event = report.header, report.event
    kind = trf_format(event.format)
    system = report.foreign_system or kind.code(event, report.baku)
    control = parse_time_control(header.time_control)
    event_type = kind.event_type if header.event_type in ("", SWISS) else header.event_type
    values = [
        ("012", header.name),
        ("022", header.city),
        ("032", header.federation),
        ("042", _trf_date(header.start_date)),
        ("052", _trf_date(header.end_date)),
        ("062", str(len(event.players))),
        ("072", str(sum(bool(details.fide_rating) for details in report.details.values()))),
        ("082", "0"),
        # TRF16 has no record for the system, so it goes with the event's type.
        ("092", event_type if is_trf26 else f"{event_type} ({system})"),
        ("102", header.chief_arbiter),
        *(("112", deputy) for deputy in header.deputy_arbiters),
        ("122", str(control or header.time_control)),
    ]
    # Programs recognise a TRF by its first line, so 012 is written even without a name.
    yield from (f"{code} {latin(value)}" for code, value in values if latin(value) or code == "012")
    if any(header.round_dates):
        days = (_trf_date(day)[2:].ljust(layout.BLOCK_WIDTH) for day in header.round_dates[: event.rounds])
        yield "132".ljust(layout.FIRST_BLOCK) + "".join(days)
    if is_trf26:
        national = header.national_federation and header.start_rank_method
        values = [
            ("142", str(event.rounds)),
            ("152", "" if rules_of(event.format).has_schedule else event.initial_colour.upper()),
            ("172", f"{header.national_federation} {header.start_rank_method}" if national else ""),
            ("182", header.program),
            ("192", system),
            ("212", ",".join(("PTS", *header.tiebreaks)) if header.tiebreaks else ""),
            ("222", control.encoded if control else ""),
        ]
        yield from (f"{code} {latin(value)}" for code, value in values if latin(value))


def _trf_date(day: date | None) -> str:
    return day.isoformat().replace("-", "/") if day else ""


def _right_aligned(value: int | str | None, width: int, what: str, player: Player) -> str:
    """The value right-aligned in its columns. Raises ValueError if it is too long or negative."""
    text = str(value or "")
    if len(text) > width or text.startswith("-"):
        raise ValueError(
            f"Player {player.tpn}'s {what}, {text}, does not fit the {width} columns that TRF gives it."
        )
    return text.rjust(width)


def _player_line(report: Report, player: Player) -> str:
    event, details = report.event, report.details[player.tpn]
    paired = event.rounds_paired
    booked = player.records[paired : event.rounds]
    # Engines look for the next round's byes in the blocks. Later ones are left to record 240, which has no U.
    preset = [at for at, record in enumerate(booked, 1) if record and record.result is Result.ALLOCATED_BYE]
    records = [*player.history(paired), *booked[: max(preset, default=1)]]
    points_by_result = event.scoring.points
    total = sum(
        (points_by_result[record.result] for record in records if record), bonus_after(player, paired)
    )
    return (
        f"001 {_right_aligned(player.tpn, 4, 'number', player)} {details.sex[:1] or ' '}{details.title or '':>3}"
        f" {trf_name(player.name, details.latin_name):33} {_right_aligned(details.fide_rating, 4, 'rating', player)}"
        f" {latin(details.federation)[:3]:3} {_right_aligned(details.fide_id, 11, 'FIDE ID', player)}"
        f" {_birth_date(details):10} {layout.points_field(total)} {details.rank:4}{''.join(map(_block, records))}"
    )


def _birth_date(details: Details) -> str:
    text = latin(details.birth_date).replace("-", "/")[:10]
    return f"{text}/00/00" if len(text) == 4 else text


def _block(record: Record | None) -> str:
    if record is None:
        return " " * layout.BLOCK_WIDTH
    letter = (_LETTERS if record.rated else _UNRATED_LETTERS)[record.result]
    return f"  {record.opponent or '0000':>4} {record.colour or '-'} {letter}"


def _national_lines(report: Report, players: list[Player]) -> Iterator[str]:
    for player in players:
        details = report.details[player.tpn]
        if details.national_rating or details.national_id:
            rating = _right_aligned(details.national_rating, 4, "national rating", player)
            # The name and sex are optional, but Gacrux replaces those of record 001 with them.
            name = trf_name(player.name, details.latin_name)
            start = f"{report.header.national_federation} {player.tpn:4} {details.sex[:1]:4} {name}"
            number = latin(details.national_id)[: layout.NATIONAL_ID_WIDTH]
            yield f"{start:48}{rating}     {number:>{layout.NATIONAL_ID_WIDTH}}"
