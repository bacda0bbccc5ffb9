"""Reads the records that affect pairing: those of TRF-2026, and the pairing engines' XX and BB extensions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from pairing import Colour, ForbiddenGroup, Record, Scoring, System
from pairing._internal import MAX_ROUNDS, ZERO
from trf_io._findings import Notes, Place, quoted
from trf_io._texts import trf as texts
from trf_io._trf import layout
from trf_io._trf.abnormal_points import scoring_values
from trf_io._trf.formats import format_named
from trf_io._trf.header_lines import SYSTEM_IN_TYPE, Lines, last_value
from trf_io._trf.layout import parse_number, parse_points
from trf_io._trf.player_lines import PlayerLine

_XXS_GROUPS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB"), "L": ("WL", "BL")}


class RuleLines:
    """Reads a file's rule records, with one method for each rule. Only `apply_booked_byes` changes the players."""

    def __init__(self, lines: Lines, players: dict[int, PlayerLine], notes: Notes) -> None:
        self.lines = lines
        self.players = players
        self.notes = notes

    def _lines_with(self, *codes: str) -> Iterator[tuple[str, Place]]:
        """The non-empty lines with one of these codes, in file order."""
        for line, text in sorted(found for code in codes for found in self.lines.get(code, ())):
            if text[3:].strip():
                yield text, Place(line, 5)

    def _note_unreadable(self, text: str, place: Place, example: str) -> None:
        self.notes.error("bad-record", texts.UNREADABLE_RECORD(text=quoted(text), example=example), place)

    def _existing_tpns(self, tpns: list[int], place: Place) -> list[int]:
        """The TPNs that belong to a player. Any other but 0 is noted as an error."""
        for tpn in tpns:
            if tpn and tpn not in self.players:
                self.notes.error("unknown-player", texts.UNKNOWN_PLAYER(tpn=tpn), place)
        return [tpn for tpn in tpns if tpn in self.players]

    def planned_rounds(self) -> tuple[int | None, Place]:
        rounds, where = None, Place()
        for text, place in self._lines_with("142", "XXR"):
            number = parse_number(text[3:])
            if number is None:
                self._note_unreadable(text, place, f"{text[:3]} 9")
            elif number:
                if rounds and rounds != number:
                    message = texts.TWO_ROUND_COUNTS(first=rounds, second=number)
                    self.notes.error("contradiction", message, place)
                rounds, where = number, place
        return rounds, where

    def initial_colour(self) -> Colour | None:
        colour = None
        for text, place in self._lines_with("152", "XXC"):
            for word in text[3:].lower().split():
                if word in ("w", "white", "white1", "b", "black", "black1"):
                    if colour not in (None, word[0]):
                        self.notes.error("contradiction", texts.BOTH_COLOURS(), place)
                    colour = Colour(word[0])
                elif word != "rank":
                    self._note_unreadable(text, place, "152 W" if text[0] == "1" else "XXC white1")
        return colour

    def seeds_by_line_order(self) -> bool:
        return any("rank" in text.lower().split() for text, _ in self._lines_with("XXC"))

    def code(self) -> tuple[str, Place]:
        """The code of the file's system or format. TRF16 has no record 192, so it may stand in 092."""
        code, place = last_value(self.lines, "192")
        if not code:
            event_type, place = last_value(self.lines, "092")
            code = named[1] if (named := SYSTEM_IN_TYPE.search(event_type)) else ""
        return code.upper(), place

    def system(self) -> tuple[System | None, str, bool]:
        """The file's system if we support it, otherwise its code; and whether Baku acceleration is named."""
        code, place = self.code()
        event_type = last_value(self.lines, "092")[0]
        if not code and re.search(r"(?i)dubov|knock|scheveningen|keizer|monrad|\blim\b", event_type):
            self.notes.warn("foreign-system", texts.FOREIGN_TYPE(text=quoted(event_type)), place)
        elif not code and re.search("(?i)robin|berger", event_type):
            self.notes.warn("foreign-system", texts.UNCODED_TYPE(text=quoted(event_type)), place)
        elif format_named(code):
            return None, "", False
        elif code and not last_value(self.lines, "192")[0]:
            self.notes.assume("system-from-type", texts.SYSTEM_FROM_TYPE(system=code), place)
        supported = re.fullmatch(r"FIDE_(DUTCH|BURSTEIN)(?:_([0-9]{4}))?(_BAKU)?", code)
        if not supported:
            if code:
                self.notes.warn("foreign-system", texts.FOREIGN_SYSTEM(text=quoted(code)), place)
            return None, code, code.endswith("_BAKU")
        if supported[2] and supported[2] < "2025":
            self.notes.warn("old-rules", texts.OLD_RULES(year=supported[2]), place)
        return System(supported[1].lower()), "", bool(supported[3])

    def scoring(self) -> Scoring | None:
        values: dict[str, Decimal] = {}
        by_colour: dict[str, Decimal] = {}
        for text, place in self._lines_with("162", "XXS", *layout.SCORING_BBP):
            code, value = text[:3].upper(), text[3:].upper()
            if code in layout.SCORING_BBP:
                if (points := parse_points(value)) is None:
                    self._note_unreadable(text, place, f"{code}  1.0")
                else:
                    values[layout.SCORING_BBP[code]] = points
                continue
            settings = [(key, parse_points(number)) for key, number in _key_value_pairs(value)]
            for key, points in settings:
                keys = _XXS_GROUPS.get(key, (key,))
                if points is not None and code == "162" and key in layout.SCORING_162:
                    values |= dict.fromkeys(layout.SCORING_162[key], points)
                elif points is not None and code == "XXS" and keys[0] in layout.SCORING_XXS:
                    by_colour |= dict.fromkeys(keys, points)
                    values |= {layout.SCORING_XXS[each]: points for each in keys}
                else:
                    self._note_unreadable(
                        text, place, "XXS W=3 D=1" if code == "XXS" else "162  W 3.0    D 1.0"
                    )
                    break
        if by_colour:
            values = self._complete_xxs(by_colour) | values
        values |= scoring_values(self.lines)
        if not values:
            return None
        usual = Scoring()
        return Scoring.of(**{"win": usual.win, "draw": usual.draw} | values)

    def _complete_xxs(self, by_colour: dict[str, Decimal]) -> dict[str, Decimal]:
        """The default points for what XXS leaves unset, since XXS derives no value from another.

        It also notes an error if XXS scores White and Black differently.
        """
        usual = Scoring()
        for white, black in (("WW", "BW"), ("WD", "BD"), ("WL", "BL")):
            default = getattr(usual, layout.SCORING_XXS[white])
            if by_colour.get(white, default) != by_colour.get(black, default):
                message = texts.SCORING_BY_COLOUR(white=white, black=black)
                self.notes.error("scoring-by-colour", message, last_value(self.lines, "XXS")[1])
        if any(code in self.lines for code in ("162", "BBW", "BBD")):
            return {}
        return {name: getattr(usual, name) for name in layout.SCORING_XXS.values()}

    def forbidden(self) -> tuple[ForbiddenGroup, ...]:
        groups = []
        for text, place in self._lines_with("260", "XXP"):
            if text[0] != "2":
                rounds, tpns = [0, 0], _numbers(text[3:])
            elif text[11:12] == " " and text[7] == " " and (spans := _blank_as_zero(text[4:7], text[8:11])):
                rounds, tpns = spans, _numbers(text[11:])
            else:
                numbers = _numbers(text[3:]) or []
                rounds, tpns = numbers[:2], numbers[2:]
            if not tpns or (rounds[1] and rounds[0] > rounds[1]):
                self._note_unreadable(text, place, "260   1   9    3    8" if text[0] == "2" else "XXP 3 8")
            elif len(group := frozenset(self._existing_tpns(tpns, place))) > 1:
                groups.append(ForbiddenGroup(group, rounds[0] or 1, min(rounds[1] or MAX_ROUNDS, MAX_ROUNDS)))
            elif len(set(tpns) - {0}) < 2:
                self.notes.warn("line-left-out", texts.LONE_FORBIDDEN(), place)
        return tuple(groups)

    def virtual_points(self) -> dict[int, tuple[Decimal, ...]] | None:
        """The virtual points by TPN, or None if the file has no acceleration records."""
        if "250" not in self.lines and "XXA" not in self.lines:
            return None
        by_round = self._ranges_of_virtual_points()
        for text, place in self._lines_with("XXA"):
            words = text[3:].split()
            values = words[1:]
            # If the values are in fixed columns, a blank means zero.
            if text[7:8].isdigit() and not text[8::5].strip():
                values = [text[at : at + 4].strip() or "0" for at in range(9, len(text), 5)]
            points = [number for value in values if (number := parse_points(value)) is not None]
            if (tpn := parse_number(words[0])) is None or len(points) < len(values):
                self._note_unreadable(text, place, "XXA    1  1.0  0.5")
            elif self._existing_tpns([tpn], place):
                by_round[tpn] = points[:MAX_ROUNDS]
        for points in by_round.values():
            while points and not points[-1]:
                points.pop()
        return {tpn: tuple(points) for tpn, points in by_round.items()}

    def _ranges_of_virtual_points(self) -> dict[int, list[Decimal]]:
        by_round: dict[int, list[Decimal]] = {}
        covered = 0
        for text, place in self._lines_with("250"):
            words = text[3:].split()
            numbers = _blank_as_zero(*words[-4:]) if len(words) in (5, 6) else None
            points = parse_points(words[-5]) if numbers else None
            if not numbers or points is None or not 1 <= numbers[0] <= numbers[1] or numbers[2] > numbers[3]:
                self._note_unreadable(text, place, "250       1.0   1   2    1   20")
                continue
            first, last = min(numbers[0], MAX_ROUNDS + 1), min(numbers[1], MAX_ROUNDS)
            tpns = range(numbers[2], min(numbers[3], 9999) + 1)
            covered += len(tpns)
            if covered > 9999 * MAX_ROUNDS:
                self.notes.error("contradiction", texts.ACCELERATION_OVERLAPS(), place)
                break
            for tpn in self.players.keys() & tpns:
                known = by_round.setdefault(tpn, [])
                known += [ZERO] * (last - len(known))
                known[first - 1 : last] = [points] * (last - first + 1)
        return by_round

    def apply_booked_byes(self, next_round: int) -> None:
        """Add the byes of records 240 and XXZ to the players' records. A result on the player's own line is kept."""
        for text, place in self._lines_with("240", "XXZ"):
            absent = text[0] != "2"
            letter = "Z" if absent else text[3:].lstrip()[0].upper()
            numbers = _numbers(f"{next_round} {text[3:]}" if absent else text[3:].lstrip()[1:])
            if letter not in ("F", "H", "Z") or not numbers or not 1 <= numbers[0] <= MAX_ROUNDS + absent:
                self._note_unreadable(text, place, "XXZ 4 17" if absent else "240 H   3    5")
                continue
            round_number, bye = numbers[0], Record(layout.BYE_LETTERS[letter])
            for tpn in self._existing_tpns(numbers[1:], place):
                player = self.players[tpn]
                block = player.record(round_number)
                if block is None or (round_number in player.blank_byes and not absent):
                    player.put(round_number, bye)
                    player.booked_by_record.add(round_number)
                elif block != bye and not absent:
                    where = place._replace(player=tpn, round=round_number)
                    self.notes.warn("bye-contradicted", texts.BYE_CONTRADICTED(), where)


def _key_value_pairs(text: str) -> list[tuple[str, str]]:
    """Split "W=3 D=1" or "W 3.0  D 1.0" into pairs. Stray text is returned as a key with an empty value."""
    return re.findall(r"([A-Z]+|[^\s,;])\s*=?\s*([0-9]*[.,]?[0-9]+|)", text)


def _numbers(text: str) -> list[int] | None:
    words = text.replace(",", " ").split()
    numbers = [number for word in words if (number := parse_number(word)) is not None]
    return numbers if len(numbers) == len(words) else None


def _blank_as_zero(*fields: str) -> list[int] | None:
    numbers = _numbers(" ".join(field.strip() or "0" for field in fields))
    return numbers if numbers and len(numbers) == len(fields) else None
