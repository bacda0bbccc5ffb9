"""Checks a report for the problems that would make a rating officer return it.

Errors block a final report, but never an interim one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pairing import Event, Player, Result
from pairing._internal import GAMES, OPEN_GAMES, PLAYED_GAMES, is_tiebreak, rules_of, tiebreak
from trf_io._findings import Finding, Severity, quoted
from trf_io._game_checks import game_findings
from trf_io._header_checks import header_findings, is_federation, not_a_federation
from trf_io._names import latin, tidy
from trf_io._player_checks import has_other_script, is_possible_birth_date, national_id_fits_trf
from trf_io._report import Details, Report
from trf_io._texts import checklist as texts
from trf_io._trf.formats import trf_format
from trf_io._trf.layout import NAME_WIDTH, NATIONAL_ID_WIDTH, block_column
from trf_io._trf.read_result import Reading

ERROR, WARNING = Severity.ERROR, Severity.WARNING

_COLUMNS = {"sex": 10, "latin_name": 15, "name": 15, "federation": 54, "fide_id": 58, "birth_date": 70}
# Findings that the reader tolerates, but for which a rating officer would refuse the file.
# Each has a message to replace the reader's, or "" to keep that.
_FILE_ERRORS = {
    "total-mismatch": "",
    "rounds-exceeded": "",
    "bye-from-total": texts.POINTS_NOT_SHOWN(),
    "shifted-columns": texts.OUT_OF_COLUMNS(),
}


def checklist(
    source: Report | Reading, *, rated: bool = True, final_round: int | None = None
) -> tuple[Finding, ...]:
    """The findings about a report, errors first.

    A finding's `field` is "rounds", "result", a field of `Header` or, if it has a `player`, a field of `Details`. An
    event that is not `rated` needs no IDs or personal details. `final_round` is the round after which the organiser
    ended the event early, by default the report's own. For a Reading, the errors and warnings about the file
    itself are included, and findings have line numbers.
    """
    report = source.report if isinstance(source, Reading) else source
    findings = [
        *header_findings(
            report.header,
            rounds=report.event.rounds_paired,
            rated=rated,
            highest_rating=_highest_rating(report),
        ),
        *_round_findings(report.event, final_round or report.final_round),
        *trf_format(report.event.format).schedule_findings(report.event),
        *_tiebreak_findings(report),
        *(f for p in report.event.players for f in _name_findings(p, report.details_of(p))),
        *(f for p in report.event.players for f in _detail_findings(p, report.details_of(p), rated)),
        *(_identity_findings(report) if rated else ()),
    ]
    if isinstance(source, Reading):
        reported = {(f.code, f.player, f.round) for f in findings}
        from_reader = [
            _raised_to_error(f) for f in source.findings if (f.code, f.player, f.round) not in reported
        ]
        findings = [f for f in from_reader if f.severity is not Severity.ASSUMPTION] + [
            _with_position(f, source) for f in findings
        ]
    return tuple(sorted(findings, key=lambda finding: finding.severity is not ERROR))


def _raised_to_error(finding: Finding) -> Finding:
    if finding.code not in _FILE_ERRORS:
        return finding
    return replace(finding, severity=ERROR, message=_FILE_ERRORS[finding.code] or finding.message)


def _with_position(finding: Finding, reading: Reading) -> Finding:
    if finding.field == "tiebreaks":
        lines = (*reading.record_lines.get("202", ()), *reading.record_lines.get("212", ()))
        return replace(finding, line=max(lines, default=None))
    if not finding.player:
        return finding
    column = block_column(finding.round) if finding.round else _COLUMNS.get(finding.field)
    return replace(finding, line=reading.line_numbers[finding.player], column=column)


def _highest_rating(report: Report) -> int:
    """The highest rating among those who have played, or may yet. A pairing rating stands in for a FIDE rating."""
    is_over = report.event.rounds_paired >= report.event.rounds
    players = (player for player in report.event.players if not is_over or _has_a_game(player, GAMES))
    return max((report.details_of(player).fide_rating or player.rating or 0 for player in players), default=0)


def _has_a_game(player: Player, results: frozenset[Result]) -> bool:
    return any(record and record.result in results for record in player.records)


def _round_findings(event: Event, final_round: int | None) -> Iterator[Finding]:
    played = event.rounds_paired
    if played != event.rounds:
        ended_early = played == final_round
        message = (texts.ENDED_EARLY if ended_early else texts.IN_PROGRESS)(played=played, count=event.rounds)
        yield Finding(WARNING if ended_early else ERROR, "round-count", message, field="rounds")
    for finding in game_findings({player.tpn: player.records for player in event.players}):
        yield replace(finding, severity=ERROR)
    yield from _open_game_findings(event)


def _open_game_findings(event: Event) -> Iterator[Finding]:
    """A finding for each open game. If more than a round's games are still to be played, they share one."""
    games = [
        (player.tpn, number, record)
        for player in event.players
        for number, record in enumerate(player.records, 1)
        if record and player.tpn < (record.opponent or 0)
    ]
    unplayed = sum(record.result is Result.PLAYING for _, _, record in games)
    listed = OPEN_GAMES
    if unplayed > len(event.players) // 2:
        listed = frozenset({Result.POSTPONED})
        yield Finding(
            ERROR, "games-to-play", texts.GAMES_TO_PLAY(count=unplayed, total=len(games)), field="rounds"
        )
    for tpn, number, record in games:
        if record.result in listed:
            text = texts.GAME_POSTPONED if record.result is Result.POSTPONED else texts.GAME_WITHOUT_RESULT
            message = text(opponent=record.opponent or 0)
            yield Finding(ERROR, "open-game", message, player=tpn, round=number, field="result")


def _tiebreak_findings(report: Report) -> Iterator[Finding]:
    for code in filter(is_tiebreak, report.header.tiebreaks):
        if objection := rules_of(report.event.format).objection(tiebreak(code)):
            yield Finding(WARNING, "tiebreak-not-allowed", objection, field="tiebreaks")


def _name_findings(player: Player, details: Details) -> Iterator[Finding]:
    typed = tidy(details.latin_name or player.name)
    spelled = latin(typed)
    if not spelled:
        yield Finding(ERROR, "no-name", texts.NO_LATIN_NAME(), player=player.tpn, field="name")
    elif has_other_script(typed):
        message = texts.NAME_NOT_LATIN(typed=quoted(typed), spelled=quoted(spelled))
        yield Finding(WARNING, "name-not-latin", message, player=player.tpn, field="latin_name")
    if len(spelled) > NAME_WIDTH:
        message = texts.NAME_CUT(count=NAME_WIDTH, text=quoted(spelled[:NAME_WIDTH]))
        yield Finding(WARNING, "name-too-long", message, player=player.tpn, field="latin_name")


def _detail_findings(player: Player, details: Details, rated: bool) -> Iterator[Finding]:
    if details.birth_date and not is_possible_birth_date(details.birth_date):
        message = texts.BAD_BIRTH_DATE(name=_name(player), text=details.birth_date)
        yield Finding(
            ERROR if rated else WARNING, "bad-birth-date", message, player=player.tpn, field="birth_date"
        )
    if not national_id_fits_trf(details.national_id):
        cut = quoted(latin(details.national_id)[:NATIONAL_ID_WIDTH])
        message = texts.NATIONAL_ID_CUT(count=NATIONAL_ID_WIDTH, text=cut)
        yield Finding(WARNING, "national-id-too-long", message, player=player.tpn, field="national_id")


def _identity_findings(report: Report) -> Iterator[Finding]:
    """The findings about players whom FIDE cannot identify.

    FIDE identifies a player by their ID, and needs federation, sex and birth date to register a new one.
    """
    holders: dict[int, Player] = {}
    # In a schedule, an open game may be weeks away.
    begun = PLAYED_GAMES if rules_of(report.event.format).has_schedule else GAMES
    for player in report.event.players:
        details = report.details_of(player)
        played = _has_a_game(player, begun)
        missing_severity = ERROR if played and not details.fide_id else WARNING
        name, faults = _name(player), []
        if not details.fide_id:
            faults.append((missing_severity, "no-fide-id", texts.NO_FIDE_ID(name=name), "fide_id"))
        elif (first := holders.setdefault(details.fide_id, player)) is not player:
            message = texts.SAME_FIDE_ID(name=name, other=first.tpn)
            faults.append((ERROR, "duplicate-fide-id", message, "fide_id"))
        for field, lack in texts.PLAYER_LACKS.items():
            if not getattr(details, field):
                faults.append((missing_severity, f"no-{field.replace('_', '-')}", lack(name=name), field))
        for severity, code, message, field in faults:
            yield Finding(severity, code, message, player=player.tpn, field=field)
        if details.federation and not is_federation(details.federation):
            message = not_a_federation(details.federation)
            yield Finding(missing_severity, "bad-federation", message, player=player.tpn, field="federation")


def _name(player: Player) -> str:
    return player.name or texts.NAMELESS()
