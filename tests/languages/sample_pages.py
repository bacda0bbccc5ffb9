"""One of every public page, in the states that show the most, with long names that have no Latin letters."""

from datetime import date, timedelta
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone

from tests.tournaments.building import (
    PASSWORD,
    build_event,
    enter,
    entry,
    open_round,
    play_round,
    publish_schedule,
)
from tournaments.models import User
from tournaments.services.people import clubs
from tournaments.services.registration import admission, player_requests, registrations
from tournaments.services.state import board_outcomes, boards

NAMES = [
    "Константинопольская-Щербакова, Анастасия",
    "Хабибуллин, Рустам",
    "Жуков, Илья",
    "Воскресенский, Святослав",
    "Ли, Ян",
    "Мухамеджанова, Гульнара",
    "Орлов, Пётр",
]
CLUB = "Шахматный клуб «Белая ладья»"


class Page(NamedTuple):
    route: str
    path: str
    what_matters: tuple  # CSS selectors: the first match of each must lie within a phone's width
    status: int = 200


def build():
    owner = User.objects.create_user("owner@example.org", PASSWORD, name="Ольга")
    club = clubs.create(CLUB, owner=owner)
    event = _event_in_play(club, owner)
    coming, link = _event_taking_entries(club, owner)
    round_robin = _round_robin(club, owner).slug
    slug, first = event.slug, entry(event, 1).pk
    standings = ("tbody tr > :first-child", "tbody .name", "tbody .name ~ .strong")
    pairings = ("tbody tr > :first-child", "tbody .name", "tbody .name ~ .name")

    def page(route, *args, query="", shows):
        return Page(route, reverse(route, args=args) + query, shows)

    return [
        page("front", shows=(".cards h3",)),
        page("about", shows=("h1",)),
        page("club", club.slug, shows=(".cards h3",)),
        page("event", slug, shows=("tbody .name", ".particulars dd")),
        page("round", slug, 3, shows=pairings),
        page("round_by_name", slug, 3, shows=pairings),
        page("standings", slug, shows=standings),
        page("standings", slug, query="?rating_from=2100&rating_to=х", shows=(".fault", "#filter button")),
        page("crosstable", slug, shows=standings),
        page("schedule", round_robin, shows=pairings),
        page("crosstable", round_robin, shows=standings),
        page("player", slug, first, shows=(".figures dd", "tbody .name")),
        page(
            "player_page", club.slug, entry(event, 1).player_id, shows=("h1", "tbody .name", "tbody .strong")
        ),
        page("player_events", slug, first, shows=("h1",)),
        page("why", slug, 3, 1, shows=("main h2",)),
        page("why_bye", slug, 3, shows=("main h2",)),
        page("round_log", slug, 3, shows=("main h2",)),
        page("find_me", slug, query="?q=ов", shows=(".player-seat .big", ".against a", "[data-remember]")),
        page("hall", slug, shows=("#screen tbody .name ~ .name",)),
        page("embed", slug, shows=standings),
        page("register", coming.slug, shows=("[name=last_name]", "#register button")),
        Page("my_entry", link, (".notice strong", "[value=check_in]", "[value=bye]")),
        Page("", "/no-such-page/", ("h1",), status=404),
    ]


def _players():
    return [
        {"name": name, "rating": 2500 - 100 * n, "club_name": CLUB, "title": "" if n else "WGM"}
        for n, name in enumerate(NAMES)
    ]


def _event_in_play(club, owner):
    details = {"start_date": date(2026, 9, 30), "end_date": date(2026, 10, 4), "place": "Казань"}
    name = "Открытое первенство республики"
    event = build_event(club, owner, _players(), rounds=4, name=name, chief_arbiter="Белова", **details)
    play_round(event, board_outcomes.USUAL[0])
    play_round(event)
    enter(event, boards.sheet(open_round(event)).boards[0], board_outcomes.USUAL[1])
    return event


def _round_robin(club, owner):
    details = {"name": "Первенство клуба", "chief_arbiter": "Белова", "format": "round_robin"}
    event = publish_schedule(build_event(club, owner, _players()[:5], **details))
    enter(event, boards.of_round(event.rounds.first())[0], board_outcomes.DRAW)
    return event


def _event_taking_entries(club, owner):
    event = build_event(club, owner, _players()[1:3], name="Весенний блиц", chief_arbiter="Белова")
    event.check_in_required = True
    event.save()
    terms = {
        "registration": "automatic",
        "capacity": 24,
        "registration_closes": timezone.now() + timedelta(9),
    }
    admission.set_terms(event, terms, by=owner)
    registration = admission.register(event, {"name": NAMES[0]}, {"email": "", "language": "ru"})
    player_requests.ask_for_bye(registration, 2, "half_bye")
    return event, registrations.link_path(registration)
