"""Reads the records that describe the event: 012 to 132, and those that TRF-2026 adds."""

from __future__ import annotations

import re
from datetime import date

from trf_io import _date_parsing as dates
from trf_io._findings import Notes, Place, quoted
from trf_io._names import tidy
from trf_io._report import Header
from trf_io._texts import trf as texts
from trf_io._trf.layout import BLOCK_WIDTH, FIRST_BLOCK

# Each code's lines, as (line number, whole line).
Lines = dict[str, list[tuple[int, str]]]

MAX_TIEBREAKS = 50  # limited, since each is calculated for every player
SYSTEM_IN_TYPE = re.compile(r"\(?\b(FIDE_[A-Z0-9_]+|(?:BERGER|CUSTOM)_(?:DOUBLE)?ROUNDROBIN(?:_G[0-9]+)?)\)?")
START_RANK_METHODS = ("FIDE", "NRO", "FIDON", "NIDOF", "HBFN", "LBFN", "OTHER")


def last_value(lines: Lines, *codes: str) -> tuple[str, Place]:
    """The value and position of the last non-empty line with one of these codes."""
    found = [
        (line, value) for code in codes for line, text in lines.get(code, ()) if (value := tidy(text[3:]))
    ]
    line, value = max(found, default=(None, ""))
    return value, Place(line, 5 if line else None)


def read_header(lines: Lines, rounds: int, usual_type: str, notes: Notes) -> Header:
    def text(code: str) -> str:
        return last_value(lines, code)[0]

    start, end = _event_dates(lines, notes)
    national = text("172").upper().split()
    return Header(
        name=text("012"),
        city=text("022"),
        federation=text("032"),
        start_date=start,
        end_date=end,
        chief_arbiter=text("102"),
        deputy_arbiters=tuple(name for _, line in lines.get("112", ()) if (name := tidy(line[3:]))),
        time_control=_time_control(lines, notes),
        round_dates=_round_dates(lines, rounds, start, end, notes),
        tiebreaks=_tiebreaks(lines, notes),
        event_type=SYSTEM_IN_TYPE.sub("", text("092")).strip() or usual_type,
        program=text("182"),
        national_federation=next(
            (word for word in national if word not in START_RANK_METHODS and len(word) == 3), ""
        ),
        start_rank_method=next((word for word in national if word in START_RANK_METHODS), ""),
    )


def _time_control(lines: Lines, notes: Notes) -> str:
    """The time control: the text of record 122, unless the code of record 222 is valid and differs from it."""
    (words, words_place), (code, code_place) = last_value(lines, "122"), last_value(lines, "222")
    if not code:
        return words
    from trf_io._time_control import parse_encoded, parse_time_control

    control = parse_encoded(code)
    if control and words != str(control) and control != parse_time_control(words):
        if words:
            message = texts.TIME_CONTROL_FROM_222(text=quoted(words), line=code_place.line or 0)
            notes.assume("time-control", message, words_place)
        return str(control)
    if words and not control:
        notes.warn("line-left-out", texts.BAD_222(text=quoted(code)), code_place)
    return words or code


def _tiebreaks(lines: Lines, notes: Notes) -> tuple[str, ...]:
    text, place = last_value(lines, "202", "212")
    codes = re.findall(r"[^,;\s]+", text.upper())
    if len(codes) > MAX_TIEBREAKS:
        notes.warn("too-many-tiebreaks", texts.TOO_MANY_TIEBREAKS(limit=MAX_TIEBREAKS), place)
        del codes[MAX_TIEBREAKS:]
    if "PTS" in codes[1:]:
        notes.warn("points-not-first", texts.POINTS_NOT_FIRST(), place)
    return tuple(code for code in codes if code != "PTS")


def _event_dates(lines: Lines, notes: Notes) -> tuple[date | None, date | None]:
    written = [last_value(lines, code) for code in ("042", "052")]
    possible = [dates.possible_dates(text, date.today().year + 20) if text else {} for text, _ in written]
    orders = dates.best_fitting_orders(possible, ("ymd", "dmy", "mdy"))
    first, last = possible
    orders.sort(key=lambda order: order in first and order in last and first[order] > last[order])
    found: list[date | None] = []
    for (text, place), days in zip(written, possible, strict=True):
        order = next((order for order in (*orders, *days) if order in days), None)
        found.append(days[order] if order else None)
        if not order and dates.bare_year(text) != "":
            notes.warn("bad-date", texts.BAD_DATE(text=quoted(text)), place)
        elif order and len(set(days.values())) > 1 and not (order == "ymd" and text[:4].isdigit()):
            notes.assume(
                "date-order", texts.DATE_ORDER(text=quoted(text), order=dates.ORDER_NAMES[order]), place
            )
    return found[0], found[1]


def _round_dates(
    lines: Lines, rounds: int, start: date | None, end: date | None, notes: Notes
) -> tuple[date | None, ...]:
    if not (line := last_value(lines, "132")[1].line):
        return ()
    text = dict(lines["132"])[line]
    # Assign each date to the nearest round's columns, since some programs write them a column or two off.
    words = list(re.finditer(r"\S+", text[: FIRST_BLOCK + BLOCK_WIDTH * (rounds + 1)]))[1:]
    in_columns = all(word.start() > FIRST_BLOCK - 5 for word in words)
    written = {
        (word.start() - FIRST_BLOCK + 4) // BLOCK_WIDTH if in_columns else index: word
        for index, word in enumerate(words)
    }
    latest_year = (start or date.today()).year + 20
    possible = {index: dates.possible_dates(word[0], latest_year) for index, word in written.items()}
    orders = dates.best_fitting_orders(possible.values(), ("ymd", "dmy", "ydm", "mdy"))

    def outside_the_event(order: dates.DateOrder) -> bool:
        days = [each[order] for each in possible.values() if order in each]
        return bool(start and end) and not all((start or day) <= day <= (end or day) for day in days)

    # A date outside the event may just be wrong, so another order is chosen only if it puts every date inside.
    order = min(orders, key=outside_the_event)
    if order != "ymd":
        notes.assume("date-order", texts.ROUND_DATE_ORDER(order=dates.ORDER_NAMES[order]), Place(line, 92))
    found: dict[int, date] = {}
    for index, word in written.items():
        if order in possible[index]:
            found[index] = possible[index][order]
        elif dates.bare_year(word[0]) != "":
            place = Place(line, word.start() + 1, round=index + 1)
            notes.warn("bad-date", texts.BAD_DATE(text=quoted(word[0])), place)
    return tuple(found.get(index) for index in range(min(rounds, max(found, default=-1) + 1)))
