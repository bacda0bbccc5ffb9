"""Reads a player's line (record 001), and the national record, which has the same columns.

A "block" is the ten columns that hold one round's opponent, colour and result.
"""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from datetime import date
from decimal import Decimal

from pairing import Colour, Record, Result
from pairing._internal import ABSENT
from trf_io import _date_parsing as dates
from trf_io._findings import Notes, Place, quoted
from trf_io._names import tidy
from trf_io._report import Details
from trf_io._texts import trf as texts
from trf_io._title_and_sex import SEXES, TITLES
from trf_io._trf.layout import (
    BLOCK_WIDTH,
    BYE_LETTERS,
    FIRST_BLOCK,
    RATED_LETTERS,
    UNRATED_LETTERS,
    block_column,
    parse_number,
    parse_signed_points,
)

_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK, "-": None, " ": None}
_RESULT_BY_LETTER = {letter: (result, True) for letter, result in RATED_LETTERS.items()} | {
    letter: (result, False) for letter, result in UNRATED_LETTERS.items()
}
_USUAL_BLOCK_ENDINGS = {
    f" {colour} {letter}  ": (result, colour, rated)
    for colour in Colour
    for letter, (result, rated) in _RESULT_BY_LETTER.items()
}
# Before TRF16 a bye was written as a result with no opponent.
_OLD_BYES = (
    dict.fromkeys("1+W", Result.FULL_BYE)
    | dict.fromkeys("=D", Result.HALF_BYE)
    | dict.fromkeys("0-L ", Result.ZERO_BYE)
)
# Columns 48 to 91: rating, federation, ID, birth date, points and rank, with the blanks between them.
_IN_COLUMNS = re.compile(r" (?:[ 0-9]{3}[0-9]| {4}) .{3} .{11} .{10} (?:[- 0-9][ 0-9][.,][0-9]| {4}) .{4}  ")
# The slices take in a neighbouring blank, so that a number too long for its columns is noticed.
_NUMBER_FIELDS = (
    ("rating", 47, 53, 49, texts.BAD_RATING),
    ("fide_id", 57, 68, 58, texts.BAD_FIDE_ID),
    ("rank", 85, 90, 86, texts.BAD_RANK),
)


class PlayerLine:
    """One player's data, which is completed and corrected while the file is being read."""

    def __init__(self, line: int, tpn: int, name: str, details: Details, birth_text: str) -> None:
        self.line = line
        self.tpn = tpn
        self.name = name
        self.details = details
        self.birth_text = birth_text
        self.points: Decimal | None = None
        self.records: list[Record | None] = []
        self.old_byes: list[int] = []  # the rounds with a full point and no opponent
        self.blank_byes: list[int] = []  # the rounds with a block, but no opponent or result
        self.rests: list[Result] = []  # as the file wrote them, which its total may follow
        self.booked_by_record: set[int] = set()  # the rounds whose bye comes from a 240 or XXZ line
        self.unknown_results: list[int] = []  # the rounds with a strange result symbol, here or opposite
        self.bonus_points: list[tuple[int | None, Decimal]] = []
        self.has_bye_letters = False

    def record(self, round_number: int) -> Record | None:
        return self.records[round_number - 1] if round_number <= len(self.records) else None

    def put(self, round_number: int, record: Record) -> None:
        self.records += [None] * (round_number - len(self.records))
        self.records[round_number - 1] = record

    def place(self, round_number: int) -> Place:
        return Place(self.line, block_column(round_number), self.tpn, round_number)


def read_player_line(text: str, line: int, notes: Notes) -> PlayerLine | None:
    tpn = parse_number(text[3:8])
    if not tpn or text[8:9].strip():
        notes.error("bad-number", texts.BAD_TPN(text=quoted(text[3:9])), Place(line, 5))
        return None
    name, text = _align(text.ljust(FIRST_BLOCK), line, tpn, notes)
    player = PlayerLine(line, tpn, tidy(name), _read_details(text, line, tpn, notes), text[69:79].strip())
    player.points = parse_signed_points(text[79:85], below=10_000)
    if player.points is None and text[79:85].strip():
        notes.error("bad-points", texts.BAD_POINTS(text=quoted(text[79:85])), Place(line, 81, tpn))
    _read_blocks(text[FIRST_BLOCK:], player, notes)
    return player


def _read_details(text: str, line: int, tpn: int, notes: Notes) -> Details:
    numbers = []
    for field, start, end, column, fault in _NUMBER_FIELDS:
        written = text[start:end].strip()
        number = parse_number(written) if written else 0
        if (number is None and written.strip("-")) or ((number or 0) > 9999 and field != "fide_id"):
            report = notes.error if field == "rating" else notes.warn
            place = Place(line, column, tpn, field=field)
            report(f"bad-{field.replace('_', '-')}", fault(text=quoted(written)), place)
            number = None
        numbers.append(number or None)
    rating, fide_id, rank = numbers
    title = text[10:14].strip().lower()
    if title and title not in TITLES:
        message = texts.BAD_TITLE(text=quoted(text[10:14]))
        notes.warn("bad-title", message, Place(line, 11, tpn, field="title"))
    federation, sex = tidy(text[53:56]).upper(), SEXES.get(text[9].lower(), "")
    return Details(
        title=TITLES.get(title),
        fide_rating=rating,
        fide_id=fide_id,
        federation=federation,
        sex=sex,
        rank=rank,
    )


def _align(text: str, line: int, tpn: int, notes: Notes) -> tuple[str, str]:
    """The name, and the line with everything after the name in its proper columns."""
    if text.isascii():
        if _IN_COLUMNS.match(text, 47):
            return text[14:47], text
        by_bytes = 0
    else:
        by_bytes = len(text[:47].encode(errors="replace")[:47].decode(errors="ignore")) - 47
    place = Place(line, 15, tpn)
    padded = text.ljust(FIRST_BLOCK + 40)
    # A shift must line up with the points or the rating, since blank columns would fit any shift.
    likely = (0, by_bytes, min(40, sum(map(bool, map(unicodedata.combining, text[:47])))))  # accents apart
    shifts = (*likely, *sorted(range(-32, 41), key=abs))
    anchored = (s for s in shifts if padded[82 + s] in ".," or (s in likely and padded[51 + s] != " "))
    shift = next((s for s in anchored if _IN_COLUMNS.match(padded, 47 + s)), 0)
    if shift and shift == by_bytes:
        notes.assume_once("byte-columns", texts.BYTE_COLUMNS, place)
    elif shift:
        message = (texts.SHIFTED_RIGHT if shift > 0 else texts.SHIFTED_LEFT)(shift=abs(shift))
        notes.assume("shifted-columns", message, place)
    return text[14 : 47 + shift], (text[:14].ljust(47) + text[47 + shift :]).ljust(FIRST_BLOCK)


def _read_blocks(text: str, player: PlayerLine, notes: Notes) -> None:
    text = text.rstrip()
    end = len(text)
    text += " " * BLOCK_WIDTH
    add, new = player.records.append, tuple.__new__
    for start in range(0, end, BLOCK_WIDTH):
        ending = _USUAL_BLOCK_ENDINGS.get(text[start + 4 : start + BLOCK_WIDTH])
        digits = text[start : start + 4].lstrip(" 0")
        if ending and digits.isdecimal() and (opponent := int(digits)):
            # The usual block, built without the named tuple's slow constructor.
            add(new(Record, (ending[0], opponent, ending[1], ending[2])))
        else:
            add(_unusual_block(text[start : start + BLOCK_WIDTH], start // BLOCK_WIDTH + 1, player, notes))


def _unusual_block(block: str, round_number: int, player: PlayerLine, notes: Notes) -> Record | None:
    if block.isspace():
        return None
    place = player.place(round_number)
    number, colour, letter = block[:4], block[5].lower(), block[7].upper().replace("½", "=")
    opponent = 0 if number.isspace() else parse_number(number)
    known = letter in _RESULT_BY_LETTER or letter in BYE_LETTERS
    in_columns = opponent is not None and colour in _COLOURS and not (block[4] + block[6] + block[8:]).strip()
    if not in_columns or not (known or opponent):
        notes.error("bad-block", texts.BAD_BLOCK(text=quoted(block)), place)
        return None
    if not known:
        notes.warn("unknown-result", texts.UNKNOWN_RESULT(text=quoted(block)), place)
        player.unknown_results.append(round_number)
        return Record(Result.POSTPONED, opponent, _COLOURS[colour])
    if opponent:
        if letter in BYE_LETTERS:
            message = texts.BYE_WITH_OPPONENT(text=quoted(block), round=round_number)
            notes.error("bye-with-opponent", message, place)
        result, rated = _RESULT_BY_LETTER.get(letter, (Result.PLAYING, True))
        return Record(result, opponent, _COLOURS[colour], rated)
    if letter in BYE_LETTERS:
        player.has_bye_letters = True
        return Record(BYE_LETTERS[letter])
    if letter not in _OLD_BYES:
        notes.error("bad-block", texts.POSTPONED_ALONE(text=quoted(block)), place)
        return ABSENT
    if letter == " ":
        player.blank_byes.append(round_number)
    else:
        notes.assume_once("old-byes", texts.OLD_BYES, place)
        if _OLD_BYES[letter] is Result.FULL_BYE:
            player.old_byes.append(round_number)
    return Record(_OLD_BYES[letter])


def looks_like_player_line(text: str) -> bool:
    """Whether the line has a number, and a rating or points, where a player's line has them."""
    has_figures = bool(parse_number(text[48:52])) or parse_signed_points(text[79:85]) is not None
    return has_figures and bool(parse_number(text[3:9]))


def read_national_line(text: str, line: int, players: dict[int, PlayerLine], notes: Notes) -> None:
    player = players.get(parse_number(text[4:8]) or 0)
    if player is None:
        notes.warn("unknown-player", texts.STRAY_NATIONAL_RECORD(), Place(line, 5))
        return
    _, text = _align(text.ljust(FIRST_BLOCK), line, player.tpn, notes)
    player.details = replace(
        player.details,
        national_rating=parse_number(text[48:52]) or None,
        national_id=tidy(text[57:68]),
        sex=player.details.sex or SEXES.get(text[9].lower(), ""),
    )
    player.birth_text = player.birth_text or text[69:79].strip()


def read_birth_dates(players: list[PlayerLine], notes: Notes) -> None:
    """Parse all the players' birth dates together, since one day above 12 shows the file's order of day and month."""
    unusual = {}
    for player in players:
        if text := player.birth_text:
            birth_date = _standard_date(text) or dates.bare_year(text)
            if birth_date is None:
                unusual[player] = dates.possible_dates(text, date.today().year)
            else:
                player.details = replace(player.details, birth_date=birth_date)
    orders = dates.best_fitting_orders(unusual.values(), ("ymd", "dmy", "mdy"))
    for player, possible in unusual.items():
        place = Place(player.line, 70, player.tpn, field="birth_date")
        order = next((order for order in (*orders, "ymd", "dmy", "mdy") if order in possible), None)
        if order is None:
            notes.warn("bad-birth-date", texts.BAD_DATE(text=quoted(player.birth_text)), place)
            continue
        player.details = replace(player.details, birth_date=possible[order].isoformat())
        if len(set(possible.values())) > 1:
            notes.assume_once(
                "birth-date-order", texts.BIRTH_DATE_ORDER, place, order=dates.ORDER_NAMES[order]
            )


def _standard_date(text: str) -> str | None:
    try:
        return date.fromisoformat(text.replace("/", "-").replace(".", "-")).isoformat()
    except ValueError:
        return None
