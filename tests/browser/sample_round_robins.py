"""Round robins that show the most on each of their pages, for the tests of widths. They join a site's sample club."""

from datetime import date, timedelta

from django.urls import reverse

from tests.languages.sample_pages import CLUB, NAMES, Page
from tests.tournaments.building import build_event, enter, entry, finish_round, publish_schedule
from tournaments.models import Club, User
from tournaments.services.participants import attendance
from tournaments.services.play import draws
from tournaments.services.state import board_outcomes, boards


def desk_pages():
    """The pages to open, and the address of the desk that is in play."""
    undrawn, drawn, playing = _event(), _event(), _in_play()
    attendance.withdraw(entry(undrawn, 2), by=None)
    draws.by_rating(drawn, by=None)
    paths = {
        undrawn: "draw/",
        drawn: "draw/ draw/?typed=1",
        playing: f"draw/ players/ players/{entry(playing, 1).pk}/withdrawal/ rounds/ rounds/2/",
    }
    pages = [f"/t/{event.slug}/desk/{path}" for event in paths for path in paths[event].split()]
    return pages, f"/t/{playing.slug}/desk/"


def public_pages():
    event = _in_play()
    first = ("tbody tr > :first-child", "tbody .name")
    return [
        Page(route, reverse(route, args=[event.slug, *args]), shows)
        for route, args, shows in (
            ("schedule", [], (*first, "tbody .name ~ .name")),
            ("crosstable", [], (*first, "tbody .name ~ .strong")),
            ("player", [entry(event, 1).pk], (".figures dd", "tbody .name")),
        )
    ]


def _event():
    """Five players meet twice, so there are rests, and two results in a cell."""
    players = [
        {"name": name, "rating": 2500 - 100 * n, "club_name": CLUB, "title": "" if n else "WGM"}
        for n, name in enumerate(NAMES[:5])
    ]
    days = [(date(2026, 9, 30) + timedelta(weeks=week)).isoformat() for week in range(10)]
    details = {"name": "Первенство клуба", "chief_arbiter": "Белова"}
    club, owner = Club.objects.get(name=CLUB), User.objects.earliest("pk")
    event = build_event(club, owner, players, format="round_robin", cycles=2, **details)
    event.round_dates = days
    event.save(update_fields=["round_dates"])
    return event


def _in_play():
    """Round 1 is over, round 2 has a postponed game, and number 4 has left too early to be ranked."""
    event = publish_schedule(_event())
    finish_round(event.rounds.get(number=1))
    enter(event, boards.of_round(event.rounds.get(number=2))[0], board_outcomes.POSTPONED)
    attendance.withdraw(entry(event, 4), by=None)
    return event
