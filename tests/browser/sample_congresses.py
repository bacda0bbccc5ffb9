"""Congresses that show the most on each of their pages, for the tests of widths. They join a site's sample club."""

from datetime import date
from decimal import Decimal
from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from tests.languages.sample_pages import CLUB, NAMES, Page
from tests.tournaments.building import entry, pair_round, play_round, publish_schedule
from tests.tournaments.congresses import MASTERS, MINOR, OPEN
from tests.tournaments.registering import open_form
from tournaments.forms.prize_fund import read_prizes
from tournaments.models import Club, Tournament, User
from tournaments.models.fee_class import FeeClass
from tournaments.services.congress import making
from tournaments.services.participants import entries
from tournaments.services.prizes import fund
from tournaments.services.registration import admission, announcements, fee_classes
from tournaments.services.sections import sections_of
from tournaments.services.state.board_outcomes import DRAW, WHITE_WINS

SECTIONS = (
    OPEN | {"section_name": "Главный турнир", "planned_rounds": 1},
    MINOR | {"section_name": "Любители до 1500", "capacity": 4},
    MASTERS | {"section_name": "Гроссмейстерский"},
)
SHARED = {"place": "Набережные Челны", "start_date": date(2026, 9, 30), "end_date": date(2026, 10, 4)}
INVITATION = {
    "description": "# Положение\n\nИграем *по правилам* [ФИДЕ](https://example.org/).\n\n- Семь туров\n- Два в день",
    "venue": "Дворец культуры «Энергетик»",
    "venue_address": "Набережная Габдуллы Тукая, 1",
    "contact": "Белова, Ольга",
    "round_dates": ["2026-09-30"],
    "round_times": ["19:00"],
    "club_table_players": 2,
}
FEES = [
    FeeClass("Взрослые", Decimal(1500), Decimal(2000)),
    FeeClass("Школьники и студенты", Decimal("750.5")),
]
PAYMENT = {
    "currency": "EUR",
    "payment_instructions": "Счёт 12-34",
    "payment_link": "https://pay.example.org/",
}


@transaction.atomic  # or the site's own worker could take a pairing job before this process does
def desk_pages():
    (coming, sections), (playing, (finished, *_)) = _taking_entries(), _in_play()
    paths = {
        f"/c/{coming.slug}": f"start/ players/ players/{entry(sections[0], 1).pk}/move/ check-in/ fees/ sections/",
        f"/c/{playing.slug}": "results/ tables/ messages/ settings/ prizes/",
        f"/t/{sections[0].slug}": "fees/prices/ settings/invitation/",
        f"/t/{finished.slug}": "standings/prizes/ standings/prizes/fund/ standings/play-off/",
    }
    pages = [f"{root}/desk/{path}" for root in paths for path in paths[root].split()]
    return [*pages, f"/c/{playing.slug}/desk/", reverse("new_congress", args=[coming.club.slug])]


@transaction.atomic
def public_pages():
    (coming, _), (playing, (finished, *_)) = _taking_entries(), _in_play()
    return [
        Page(route, reverse(route, args=[event.slug]) + query, shows)
        for route, event, query, shows in (
            ("congress", coming, "", (".next .primary", ".sections h3", ".sections .button")),
            ("congress_register", coming, "", ("[name=section]", "[name=fee_class]", "#register button")),
            ("congress_find", playing, "?q=ов", (".player-seat .big", "[data-remember]")),
            ("congress_hall", playing, "", ("#screen tbody .name",)),
            ("prizes", finished, "", ("tbody .name", "tbody .won")),
            ("club_table", finished, "", ("tbody th", "tbody .strong")),
        )
    ]


def _congress():
    club, owner = Club.objects.get(name=CLUB), User.objects.earliest("pk")
    name = "Шахматный фестиваль Республики Татарстан"
    congress = making.create(club, name, SECTIONS, SHARED | {"chief_arbiter": "Белова"}, by=owner)
    Tournament.objects.filter(congress=congress).update(**INVITATION)
    for section, top, initial in zip(sections_of(congress), (2100, 1499, 2600), "АБВ", strict=True):
        players = [
            {"name": f"{name} {initial}.", "rating": top - 10 * n, "club_name": CLUB}
            for n, name in enumerate(NAMES[:4])
        ]
        fee_classes.update(section, FEES, PAYMENT, by=owner)
        entries.add_many(section, players, by=owner)
        fund.add(section, read_prizes("15000 + Кубок, 10000, 2 x 2500.55", "EUR"), {}, by=owner)
    announcements.post(
        sections_of(congress), "Открытие переносится на 18:30.", token=uuid4().hex, by=None, by_mail=False
    )
    return congress, sections_of(congress)


def _taking_entries():
    """The second section is full, and someone waits for it."""
    congress, sections = _congress()
    open_form(sections[1])
    admission.register(
        sections[1],
        {"name": NAMES[5], "rating": 1200},
        {"email": "", "language": "ru"},
        fee_class=FEES[1].name,
    )
    return congress, sections


def _in_play():
    """One section is finished with a tie, one has a draft, and the round robin has open tables."""
    congress, sections = _congress()
    play_round(sections[0], WHITE_WINS, DRAW)
    play_round(sections[1])
    pair_round(sections[1])
    publish_schedule(sections[2])
    return congress, sections
