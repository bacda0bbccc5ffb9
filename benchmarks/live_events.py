"""Events in play, stored in bulk: hundreds of them, or the largest, in seconds.

Their rounds are legal but no Swiss: the top half meets the bottom half, one seat further along in each round.
"""

import secrets
from dataclasses import dataclass
from random import Random
from typing import Any
from urllib.parse import urlencode

_OUTCOMES = (("win", "loss"), ("draw", "draw"), ("loss", "win"))
_CSRF_TOKEN = "t" * 32


@dataclass
class LiveEvent:
    """What a phone or a desk needs to know of an event."""

    home: str
    round: int  # the one in play
    entries: list[int]
    boards: list[int]
    session: str

    def main_pages(self) -> list[str]:
        round = f"rounds/{self.round}/"
        return [self.home + page for page in (round, f"{round}names/", "standings/", "crosstable/", "")]

    def card(self, chance: Random) -> str:
        return f"{self.home}players/{chance.choice(self.entries)}/"

    def save(self, board: int, result: str, shown: str) -> tuple[str, bytes, dict[str, str]]:
        """The address, body and headers with which a desk saves a result."""
        form = urlencode({"result": result, "shown": shown, "token": secrets.token_hex(8)})
        headers = {
            "Cookie": f"sessionid={self.session}; csrftoken={_CSRF_TOKEN}",
            "X-CSRFToken": _CSRF_TOKEN,
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return f"{self.home}desk/boards/{board}/", form.encode(), headers


def live_events(sizes: list[tuple[int, int]]) -> list[LiveEvent]:
    """An event for each number of players and round in play. The engine pairs that round of the last one."""
    from django.test import Client

    from tests.tournaments.building import open_round
    from tournaments.models import User
    from tournaments.services.people import clubs

    owner = User.objects.create_user("arbiter@example.org", None, name="Arbiter")
    club, desk, events = clubs.create("Benchmark", owner=owner), Client(), []
    desk.force_login(owner)
    for index, (players, round) in enumerate(sizes, 1):
        event = stored_event(club, owner, players, round - 1, in_play=index < len(sizes))
        if index == len(sizes):
            open_round(event)
        entries = list(event.entries.values_list("pk", flat=True))
        boards = list(event.records.filter(round_number=round, colour="w").values_list("pk", flat=True))
        events.append(LiveEvent(event.get_absolute_url(), round, entries, boards, desk.session.session_key))
    return events


def stored_event(club: Any, by: Any, players: int, closed: int, *, in_play: bool = True) -> Any:
    """A public event with `closed` rounds played, and the next `in_play`. The number of players must be even."""
    from django.utils import timezone

    from tournaments.models import Entry, Record, Round, Tournament
    from tournaments.services.tournament import settings

    chance = Random(club.tournaments.count())

    def word() -> str:
        syllables = range(chance.randint(2, 4))
        return "".join(chance.choice("bdfghklmnprstv") + chance.choice("aeiou") for _ in syllables).title()

    values = {"name": f"{word()} Open", "planned_rounds": max(9, closed + 1), "initial_colour": "w"}
    event = settings.create(club, values | {"visibility": Tournament.Visibility.PUBLIC}, by=by)
    names, clubs = [f"{word()}, {word()}" for _ in range(players)], [f"{word()} SK" for _ in range(20)]
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=event,
            tpn=tpn,
            name=name,
            folded_name=name.casefold(),
            rating=2600 - 1200 * tpn // players,
            fide_id=1700000 + tpn,
            federation="SWE",
            birth_date="1990-01-31",
            club_name=chance.choice(clubs),
        )
        for tpn, name in enumerate(names, 1)
    )
    half, now = players // 2, timezone.now()
    for number in range(1, closed + in_play + 1):
        is_closed, records = number <= closed, []
        state = Round.State.CLOSED if is_closed else Round.State.PUBLISHED
        Round.objects.create(tournament=event, number=number, state=state, published_at=now)
        for board in range(half):
            pair = [entries[board].pk, entries[half + (board + number) % half].pk][:: (-1) ** number]
            results = chance.choice(_OUTCOMES) if is_closed else ("playing", "playing")
            records += [
                Record(
                    tournament_id=event.pk,
                    entry_id=entry,
                    round_number=number,
                    result=result,
                    opponent_id=opponent,
                    colour=colour,
                    board=board + 1,
                    entered_by_id=by.pk if is_closed else None,
                    entered_at=now if is_closed else None,
                )
                for entry, opponent, result, colour in zip(pair, pair[::-1], results, "wb", strict=True)
            ]
        Record.objects.bulk_create(records)
    return event
