"""What an event must satisfy before a round can be paired."""

from collections import Counter

from pairing._errors import EventTooLarge, InvalidEvent
from pairing._event import BYES, GAMES, MAX_PLAYERS, MAX_ROUNDS, Event, Player, Record, Result
from pairing._messages import Wording, grouped
from pairing._wording import error_text


def check_next_round(event: Event, *, needs_results: bool = True) -> None:
    if len(event.players) > MAX_PLAYERS:
        raise EventTooLarge(
            error_text.TOO_MANY_PLAYERS(count=grouped(len(event.players)), limit=grouped(MAX_PLAYERS))
        )
    if event.rounds > MAX_ROUNDS:
        raise EventTooLarge(error_text.TOO_MANY_ROUNDS(count=event.rounds, limit=MAX_ROUNDS))
    if event.rounds < 1:
        raise InvalidEvent(error_text.NO_ROUNDS())
    if len(event.by_tpn) < len(event.players):
        [(tpn, count)] = Counter(player.tpn for player in event.players).most_common(1)
        raise InvalidEvent(error_text.SHARED_TPN(count=count, tpn=tpn))
    if event.rounds_paired >= event.rounds:
        raise InvalidEvent(error_text.ALL_PAIRED(round=event.rounds))
    for player in event.players:
        if player.tpn < 1:
            raise InvalidEvent(error_text.LOW_TPN(tpn=player.tpn))
        for number, record in enumerate(player.records[: event.rounds_paired], 1):
            if record and (error := _record_error(event, player, number, record, needs_results)):
                name = player.name or error_text.NO_NAME()
                raise InvalidEvent(
                    error(round=number, name=name, tpn=player.tpn, opponent=record.opponent or 0)
                )


_PLAYING = Result.PLAYING


def _record_error(
    event: Event, player: Player, number: int, record: Record, needs_results: bool
) -> Wording | None:
    result, tpn, colour, _ = record
    if result is _PLAYING and needs_results:
        return error_text.NO_RESULT
    if tpn is None:
        return error_text.NO_OPPONENT if result in GAMES else None
    if result in BYES:
        return error_text.BYE_WITH_OPPONENT
    opponent = event.by_tpn.get(tpn)
    if opponent is None or opponent is player:
        return error_text.UNKNOWN_OPPONENT
    opponents_record = opponent.record(number)
    if opponents_record is None or opponents_record.opponent != player.tpn:
        return error_text.NOT_MUTUAL
    if result in GAMES:
        if opponents_record.result not in GAMES:
            return error_text.PLAYED_BY_ONE
        if colour is None or colour is opponents_record.colour:
            return error_text.WRONG_COLOURS
    return None
