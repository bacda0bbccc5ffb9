"""Reads TRF06, TRF16, TRF(bx) and TRF-2026 alike: real files mix them, and none states its version."""

from __future__ import annotations

import re
from dataclasses import replace
from decimal import Decimal

from pairing import Colour, Event, Player, Record, Scoring, Swiss, System
from pairing._internal import (
    ABSENT,
    MAX_PLAYERS,
    MAX_ROUNDS,
    Format,
    allows_baku,
    baku_virtual_points,
    grouped,
    last_of_group_a,
    last_round_paired,
    rules_of,
    was_in_pairing,
)
from trf_io._decoding import MAX_FILE_BYTES, decode, refuse_over, split_lines
from trf_io._findings import FileTooLarge, InvalidFile, Notes, Place
from trf_io._report import Details, Header, Report
from trf_io._texts import trf as texts
from trf_io._trf import comments, cross_checks, schedule_lines
from trf_io._trf.abnormal_points import read_bonus_points
from trf_io._trf.formats import format_named, trf_format
from trf_io._trf.header_lines import Lines, last_value, read_header
from trf_io._trf.layout import BLOCK_WIDTH, FIRST_BLOCK, parse_number
from trf_io._trf.player_lines import PlayerLine, read_birth_dates, read_national_line, read_player_line
from trf_io._trf.read_result import Reading
from trf_io._trf.rule_lines import RuleLines
from trf_io._trf.stated_points import infer_allocated_byes, reconcile_totals
from trf_io._trf.unread_lines import NO_CODE, note_unread_lines

MAX_LINES = 200_000
_TEAM_RECORDS = ("013", "310", "300", "320", "330", "352", "362", "801", "802")
_ENGINE_RECORDS = ("XXR", "XXC", "XXS", "XXP", "XXA", "XXZ", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")
_KNOWN_RECORDS = frozenset(
    {"001", "240", "250", "260", "299", comments.CODE, *_ENGINE_RECORDS}
    | {f"{tens:02}2" for tens in range(1, 23)}  # the header: 012 to 222
)


def read_trf(
    data: bytes | str,
    *,
    encoding: str | None = None,
    rewrite_missing: bool = False,
    max_players: int = MAX_PLAYERS,
    max_rounds: int = MAX_ROUNDS,
    format: Format | None = None,
) -> Reading:
    """Read a TRF, collecting every problem and assumption as a finding.

    It raises only for a file over a limit (FileTooLarge) or an unknown `encoding` (InvalidFile). With
    `rewrite_missing`, a game against a player who is not in the file becomes a bye of the same result.
    A `format` is taken in place of the file's. The cycles of a custom round robin are counted from its rounds.
    """
    refuse_over(MAX_FILE_BYTES, data)
    notes = Notes()
    decoded = decode(data, encoding, notes)
    lines = _lines_by_code(decoded.text, notes)
    _refuse_large_events(lines, max_players, max_rounds)
    players = _read_players(lines, notes) if _is_individual_event(lines, notes) else {}
    rules = RuleLines(lines if players else {}, players, notes)
    in_order = list(players.values())
    code, code_place = rules.code()
    format = format or format_named(code) or Swiss()
    kind, has_schedule = trf_format(format), rules_of(format).has_schedule
    if has_schedule:
        rules.lines = schedule_lines.without_pairing_rules(rules.lines, notes)

    if rewrite_missing:
        cross_checks.rewrite_missing_opponents(players, notes)
    paired = last_round_paired(player.records for player in in_order)
    if paired > max_rounds:
        raise _too_many_error("rounds", max_rounds)
    rules.apply_booked_byes(paired + 1)
    planned, place = rules.planned_rounds()
    if (planned or 0) > max_rounds:
        raise _too_many_error("rounds", max_rounds, place.line)
    if has_schedule:
        schedule_lines.read_rests(in_order, paired, notes)
        format, due = kind.sized(format, {player.tpn: player.records for player in in_order}, planned)
        due = due and max(due, paired)
        planned = schedule_lines.round_count(due, planned, max_rounds, place, notes)
    rounds = cross_checks.resolve_round_count(in_order, paired, planned, place, notes)
    cross_checks.check_games(players, 1 if has_schedule else paired, notes)
    system, foreign_system, baku = (None, "", False) if has_schedule else rules.system()
    stated_virtual, stated_scoring = rules.virtual_points(), rules.scoring()
    seeded = in_order if rules.seeds_by_line_order() else sorted(in_order, key=lambda player: player.tpn)

    def virtual_points(scoring: Scoring) -> dict[int, tuple[Decimal, ...]]:
        if not baku or stated_virtual is not None:
            return stated_virtual or {}
        playing = [place for place, player in enumerate(seeded, 1) if _plays_round_1(player, paired)]
        group = (player.tpn for player in seeded[: last_of_group_a(playing)])
        return dict.fromkeys(group, baku_virtual_points(rounds, scoring))

    last_round = rounds if planned else max_rounds  # without a planned number, more rounds may come
    read_bonus_points(rules.lines, players, stated_scoring or Scoring(), last_round, notes)
    scoring = reconcile_totals(in_order, paired, stated_scoring, virtual_points, notes)
    infer_allocated_byes(in_order, paired, scoring, notes)
    cross_checks.check_allocated_byes(in_order, paired, notes)

    header = read_header(rules.lines, last_round, kind.event_type, notes)
    header = _read_national_records(lines, header, players, notes)
    read_birth_dates(in_order, notes)
    note_unread_lines(rules.lines, _KNOWN_RECORDS, header.national_federation, notes)
    remarks = comments.read_comments(rules.lines.get(comments.CODE, ()))
    final_round = comments.take_final_round(remarks, paired, rounds, notes)
    withdrawn = comments.take_withdrawn(remarks, players) if has_schedule else []
    in_order, virtual = seeded, virtual_points(scoring)
    if baku and stated_virtual is None:
        notes.assume("baku", texts.BAKU_ASSUMED(size=len(virtual)))
        if not allows_baku(scoring):
            notes.warn("baku-scoring", texts.BAKU_SCORING())
    initial_colour = rules.initial_colour() or (
        Colour.WHITE if has_schedule else cross_checks.infer_initial_colour(in_order, paired, notes)
    )
    event = Event(
        tuple(
            Player(
                player.tpn,
                player.name,
                _pairing_rating(player.details, header.start_rank_method),
                (*[r or ABSENT for r in player.records[:paired]], *_trailing_records(player, paired)),
                virtual_points=virtual.get(player.tpn, ()),
                bonus_points=tuple(player.bonus_points),
            )
            for player in in_order
        ),
        rounds,
        system=system or (Event.system if has_schedule else System.DUTCH),
        initial_colour=initial_colour,
        scoring=scoring,
        forbidden=rules.forbidden(),
    )
    by_line_order = rules.seeds_by_line_order()
    tpns = {player.tpn: place if by_line_order else player.tpn for place, player in enumerate(in_order, 1)}
    if any(old != new for old, new in tpns.items()):
        notes.assume("renumbered", texts.RENUMBERED())
        event = _renumber_players(event, tpns)
    format = rules_of(format).with_withdrawn(format, frozenset(tpns[tpn] for tpn in withdrawn)) or format
    event = kind.checked_against_code(replace(event, format=format), code, code_place, notes)
    return Reading(
        Report(
            event,
            header,
            {tpns[p.tpn]: p.details for p in in_order},
            baku=baku,
            foreign_system=foreign_system,
            comments=tuple(remarks.values()),
            final_round=final_round,
        ),
        notes.in_file_order(),
        system,
        states_rounds=planned is not None,
        stated_points={tpns[p.tpn]: p.points for p in in_order if p.points is not None},
        line_numbers={tpns[p.tpn]: p.line for p in in_order},
        file_numbers={new: old for old, new in tpns.items()},
        encoding=decoded.encoding,
        encoding_unclear=decoded.unclear,
        record_lines={
            code: tuple(number for number, text in found if text[3:])
            for code, found in lines.items()
            if code in _KNOWN_RECORDS or (code and code == header.national_federation)
        }
        | {comments.CODE: tuple(remarks)},
    )


def _plays_round_1(player: PlayerLine, paired: int) -> bool:
    record = player.record(1)
    return was_in_pairing(record) if record else not paired


def _trailing_records(player: PlayerLine, paired: int) -> list[Record | None]:
    """The byes booked after the rounds paired, or else absences for the paired rounds that a short line omits."""
    return player.records[paired:] or [ABSENT for _ in range(paired - len(player.records))]


def _lines_by_code(text: str, notes: Notes) -> Lines:
    """The lines, grouped by record code. Those without one are under `NO_CODE`."""
    if text.count("\n") > MAX_LINES or text.count("\r") > 2 * MAX_LINES:
        raise _too_many_error("lines", MAX_LINES)
    if not text.isascii():
        text = re.sub("[\xa0\u2007\u202f]", " ", text)
    lines: Lines = {}
    for number, line in enumerate(split_lines(text), 1):
        if not (line := line.strip()):
            continue
        if line.startswith(comments.CODE):
            lines.setdefault(comments.CODE, []).append((number, line))
            continue
        if "\t" in line:
            notes.assume_once("tabs", texts.TABS, Place(number))
            line = line[:3] + line[3:].replace("\t", " ") if line[:3] != "001" else line.expandtabs()
        if line[3:4] in ("", " "):
            lines.setdefault(line[:3].upper(), []).append((number, line))
        elif line.startswith("001") or line[:3] in _ENGINE_RECORDS:
            notes.error("bad-record", texts.NO_BLANK_AFTER_CODE(record=line[:3]), Place(number, 4))
        else:
            lines.setdefault(NO_CODE, []).append((number, line))
    return lines


def _too_many_error(what: str, limit: int, line: int | None = None) -> InvalidFile:
    return FileTooLarge.because(f"too-many-{what}", texts.OVER_LIMIT[what](count=grouped(limit)), line)


def _refuse_large_events(lines: Lines, max_players: int, max_rounds: int) -> None:
    if len(lines.get("001", ())) > max_players:
        raise _too_many_error("players", max_players)
    for number, line in lines.get("001", ()):
        # Allow one extra block, for a surplus last round or an overlong name.
        if len(line) > FIRST_BLOCK + BLOCK_WIDTH * (max_rounds + 1):
            raise _too_many_error("rounds", max_rounds, number)


def _is_individual_event(lines: Lines, notes: Notes) -> bool:
    team_evidence = [(found[0][0], code) for code in _TEAM_RECORDS if (found := lines.get(code))]
    system, place = last_value(lines, "192")
    if re.search("TEAM|SCHILLER|SCHEVENINGEN", system.upper()):
        team_evidence.append((place.line or 0, "192"))
    if "001" not in lines:
        notes.error("not-trf", texts.NOT_TRF())
    elif team_evidence:
        line, record = min(team_evidence)
        notes.error("team-file", texts.TEAM_FILE(record=record), Place(line, 1))
    elif "|" in lines["001"][0][1][:14]:
        notes.error("not-trf", texts.VEGA_FILE())
    else:
        return True
    return False


def _read_players(lines: Lines, notes: Notes) -> dict[int, PlayerLine]:
    players: dict[int, PlayerLine] = {}
    for number, text in lines["001"]:
        if player := read_player_line(text, number, notes):
            first = players.setdefault(player.tpn, player)
            if first is not player:
                message = texts.TPN_USED(tpn=player.tpn, line=first.line)
                notes.error("duplicate-number", message, Place(number, 5, player.tpn))
    count, place = last_value(lines, "062")
    stated = parse_number(count.partition(" ")[0])
    if stated and stated != len(lines["001"]):
        notes.warn("player-count", texts.PLAYER_COUNT(count=stated, found=len(lines["001"])), place)
    return players


def _read_national_records(
    lines: Lines, header: Header, players: dict[int, PlayerLine], notes: Notes
) -> Header:
    codes = [
        code
        for code, found in lines.items()
        if re.fullmatch("[A-Z]{3}", code)
        and code not in (*_ENGINE_RECORDS, "DDD", "DAT")
        and not code.startswith("XX")
        and re.match(r" [ 0-9]{3}[0-9]( |$)", found[0][1][3:9])
    ]
    if not players or not (codes or header.national_federation in lines.keys() - {NO_CODE, *_KNOWN_RECORDS}):
        return header
    federation = header.national_federation or (header.federation if header.federation in codes else codes[0])
    if not header.national_federation:
        notes.assume("national-records", texts.NATIONAL_RECORDS(federation=federation))
    for number, text in lines.get(federation, ()):
        read_national_line(text, number, players, notes)
    return replace(header, national_federation=federation)


def _pairing_rating(details: Details, method: str) -> int | None:
    fide, national = details.fide_rating, details.national_rating
    match method:
        case "FIDE":
            return fide
        case "NRO":
            return national
        case "NIDOF":
            return national or fide
        case "HBFN" | "LBFN" if fide and national:
            return max(fide, national) if method == "HBFN" else min(fide, national)
    return fide or national


def _renumber_players(event: Event, tpns: dict[int, int]) -> Event:
    def renumber(player: Player) -> Player:
        records = (
            r._replace(opponent=tpns.get(r.opponent)) if r and r.opponent else r for r in player.records
        )
        return replace(player, tpn=tpns[player.tpn], records=tuple(records))

    forbidden = (replace(group, tpns=frozenset(tpns[tpn] for tpn in group.tpns)) for group in event.forbidden)
    return replace(event, players=tuple(map(renumber, event.players)), forbidden=tuple(forbidden))
