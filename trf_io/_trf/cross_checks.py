"""Checks the players' lines against each other, and infers missing values from them."""

from __future__ import annotations

from dataclasses import replace

from pairing import Colour, Record, Result
from pairing._internal import MAX_ROUNDS, was_in_pairing
from trf_io._findings import Notes, Place
from trf_io._game_checks import game_findings
from trf_io._texts import trf as texts
from trf_io._trf.player_lines import PlayerLine

_BYE_FOR_RESULT = {
    Result.WIN: Result.FULL_BYE,
    Result.FORFEIT_WIN: Result.FULL_BYE,
    Result.DRAW: Result.HALF_BYE,
    Result.POSTPONED: Result.HALF_BYE,
}


def rewrite_missing_opponents(players: dict[int, PlayerLine], notes: Notes) -> None:
    """Turn each game against a player who is not in the file into a full-point, half-point or zero-point bye."""
    for player in players.values():
        for number, record in enumerate(player.records, 1):
            if record and record.opponent and record.opponent not in players:
                bye = _BYE_FOR_RESULT.get(record.result, Result.ZERO_BYE)
                player.put(number, Record(bye))
                message = texts.GAME_REWRITTEN[bye](opponent=record.opponent)
                notes.assume("game-rewritten", message, player.place(number))


def resolve_round_count(
    players: list[PlayerLine], paired: int, planned: int | None, place: Place, notes: Notes
) -> int:
    """Return the event's number of rounds, and drop the players' records beyond it."""
    rounds = max(paired, planned or 1)
    if planned is None and players:
        rounds = min(MAX_ROUNDS, max(rounds, *(len(player.records) for player in players)))
        notes.assume("rounds", texts.ROUNDS_ASSUMED(rounds=rounds))
    elif planned and planned < paired:
        notes.warn("rounds-exceeded", texts.ROUNDS_EXCEEDED(count=planned, paired=paired), place)
    for player in players:
        if len(player.records) > rounds:
            notes.assume_once("surplus-round", texts.SURPLUS_BYES, player.place(rounds + 1))
            del player.records[rounds:]
            while player.records and player.records[-1] is None:
                player.records.pop()
    return rounds


def check_games(players: dict[int, PlayerLine], first_open: int, notes: Notes) -> None:
    """Check that both sides of each game agree. Before round `first_open`, one without a result is postponed."""
    _share_unknown_results(players, notes)
    playing = Result.PLAYING
    for player in players.values():
        for index, record in enumerate(player.records):
            if record and record[1] and (record[0] is playing or not record[2]):
                player.records[index] = _with_gaps_inferred(
                    record, index + 1, player, players, first_open, notes
                )
    for finding in game_findings({tpn: player.records for tpn, player in players.items()}):
        place = players[finding.player or 0].place(finding.round or 0)
        notes.add(replace(finding, line=place.line, column=place.column))


def _share_unknown_results(players: dict[int, PlayerLine], notes: Notes) -> None:
    """Make a game's result unknown for both players if it is for one, since the two sides need not mirror."""
    for player, number in [(each, number) for each in players.values() for number in each.unknown_results]:
        record = player.record(number)
        opponent = players.get(record.opponent or 0) if record else None
        other = opponent.record(number) if opponent else None
        if opponent and other and other.opponent == player.tpn and other.result is not Result.POSTPONED:
            opponent.put(number, Record(Result.POSTPONED, player.tpn, other.colour))
            opponent.unknown_results.append(number)
            message = texts.UNKNOWN_OPPOSITE(opponent=player.tpn)
            notes.assume("unknown-result", message, opponent.place(number))


def _with_gaps_inferred(
    record: Record,
    number: int,
    player: PlayerLine,
    players: dict[int, PlayerLine],
    first_open: int,
    notes: Notes,
) -> Record:
    """The record with its missing result or colour filled in, where that can be inferred."""
    place = player.place(number)
    opponent = players.get(record.opponent or 0)
    other = opponent.record(number) if opponent else None
    if record.is_game and not record.colour and other and other.colour and other.opponent == player.tpn:
        notes.assume("colour-from-opponent", texts.COLOUR_FROM_OPPONENT(), place)
        record = record._replace(colour=other.colour.opposite)
    if record.result is Result.PLAYING and number < first_open:
        notes.assume("postponed", texts.READ_AS_POSTPONED(), place)
        return record._replace(result=Result.POSTPONED)
    if record.result is Result.PLAYING:
        notes.assume_once("round-in-progress", texts.ROUND_IN_PROGRESS, place)
    return record


def check_allocated_byes(players: list[PlayerLine], paired: int, notes: Notes) -> None:
    holders: dict[int, int] = {}
    bye = Record(Result.ALLOCATED_BYE)
    for player in players:
        for number, record in enumerate(player.records if bye in player.records else (), 1):
            if record != bye:
                continue
            if holders.setdefault(number, player.tpn) != player.tpn:
                message = texts.TWO_ALLOCATED_BYES(tpn=holders[number])
                notes.warn("two-allocated-byes", message, player.place(number))
            elif number > paired:
                notes.assume("preset-bye", texts.PRESET_BYE(), player.place(number))


def infer_initial_colour(players: list[PlayerLine], paired: int, notes: Notes) -> Colour:
    """Infer the initial colour from round 1. By Dutch 5.2.5, the odd-numbered among the players paired had it."""
    first = [(p, r) for p in players if (r := p.record(1)) and was_in_pairing(r)]
    for index, (player, record) in enumerate(first if paired else ()):
        if record.colour:
            colour = record.colour.opposite if index % 2 else record.colour
            notes.assume("initial-colour", texts.COLOUR_FROM_ROUND_1[colour](), player.place(1))
            return colour
    if players:
        notes.assume("initial-colour", texts.COLOUR_ASSUMED())
    return Colour.WHITE
