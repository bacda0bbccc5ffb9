"""One history reads in every language, and an erasure finds what was typed in any."""

import re
from io import BytesIO

import pytest
from django.test import Client
from django.utils import translation

from tests import kept
from tests.tournaments.building import entry, open_round, play_round
from tests.tournaments.by_hand import Edit
from tests.tournaments.test_erasure import erase, traces
from tests.tournaments.views.reading import at, words
from tournaments.exports import trf
from tournaments.messages.setting_names import SETTING_NAMES
from tournaments.models import Membership, Role, User
from tournaments.services import history, saves
from tournaments.services.participants import attendance, forbidden_groups
from tournaments.services.play import corrections, unpairing
from tournaments.services.state import board_outcomes, boards
from tournaments.services.tournament import settings as event_settings
from trf_io._internal import fold

OTHERS = [{"name": f"Player {letter}", "rating": 2400 - n} for n, letter in enumerate("ABCDE")]


def correct(event, board, reason):
    plan = corrections.preview(event, board.id, board_outcomes.DRAW)
    corrections.apply(event, board.id, board_outcomes.DRAW, seen=plan.digest, reason=reason, by=None)


def swap_colours(event, board, reason):
    Edit(event, board.round_number, {board.number: (board.black.tpn, board.white.tpn)}).save(reason)


def test_two_arbiters_read_one_history_each_in_their_own_language(make_event, club, owner):
    event = make_event()
    desks = {}
    for code in ("sv", "ru"):
        user = User.objects.create_user(f"{code}@example.org", name=code, language=code)
        Membership.objects.create(club=club, user=user, role=Role.ARBITER)
        desks[code] = Client()
        desks[code].force_login(user)
    with translation.override("tr"):
        attendance.withdraw(entry(event, 8), by=owner)
        swap_colours(event, boards.sheet(open_round(event)).boards[0], "Saat bozuk")
    desks["sv"].post(at("desk_undo", event, event.history.first().revision))

    swedish, russian = (words(desks[code].get(at("desk_history", event))) for code in ("sv", "ru"))
    for page in (swedish, russian):
        assert page.count("Saat bozuk") == 1 and "Player 008" in page
        assert not re.search(r"Undid|Withdrew|by hand|against|Reason", page)
    assert "rond 1" in swedish and "тур" not in swedish
    assert "тур" in russian and "rond" not in russian
    found = words(desks["ru"].get(at("desk_history", event), {"q": "тур 008"}))
    assert "Player 008" in found and "Saat bozuk" not in found


def test_the_trf_has_english_comments_whoever_made_and_fetched_them(make_event, pseudo_language):
    event = make_event()
    with translation.override(pseudo_language):
        correct(event, boards.sheet(play_round(event, board_outcomes.WHITE_WINS)).boards[0], "Slip")
        swap_colours(event, boards.sheet(open_round(event)).boards[0], "Seats")
        text = trf.export(event).content.decode()
    assert "corrected to Player" in text and "(Slip)" in text
    assert "Round 2: Board 1, colours swapped" in text and "against the rules: Player" in text


def test_every_setting_has_a_name_for_the_history():
    assert event_settings.EDITABLE | {"round_dates"} <= SETTING_NAMES.keys()


@pytest.mark.parametrize(
    ("code", "name", "illness", "mention", "stem"),
    [
        ("sv", "Åkesson, Märta", "Hon fick migrän", "Åkessons tränare klagade", "kesson"),
        ("tr", "Işık, İlayda", "Tansiyonu düştü", "IŞIK’ın babası itiraz etti", "işik"),
        ("ru", "Горькая, Анна", "Приступ астмы", "Жалоба тренера Горькой", "горьк"),
    ],
)
def test_erasure_leaves_no_name_or_typed_reason(make_event, club, owner, code, name, illness, mention, stem):
    with translation.override(code):
        event = make_event([{"name": name, "rating": 2500}, *OTHERS], rounds=3)
        forbidden_groups.forbid(event, [entry(event, 5), entry(event, 6)], name=mention, by=owner)
        hers, second, third = boards.sheet(play_round(event, *[board_outcomes.WHITE_WINS] * 3)).boards
        correct(event, hers, illness)
        history.undo(event, event.history.first().revision, by=owner)
        correct(event, second, mention)
        correct(event, third, "Unrelated")
        for unpaired in (True, False):
            sheet = boards.sheet(open_round(event))
            swap_colours(
                event, next(b for b in sheet.boards if 1 in (b.white.tpn, b.black.tpn)), f"{illness}!"
            )
            if unpaired:
                unpairing.unpair(event.rounds.get(number=2), by=owner)
        loaded = saves.load(club, BytesIO(saves.save(event)), by=owner)
        assert traces(illness.lower(), fold(illness)) == {
            "HistoryEntry.reason",
            "HistoryEntry.changes",
            "HistoryEntry.search_text",
            "Round.hand_edits",
        }
        erase(club, name)
    assert traces(illness.lower(), mention.lower(), stem, *name.lower().split(", ")) == set()
    assert traces(*map(fold, (illness, mention, *name.split(", ")))) == set()
    for each in (event, loaded):
        reasons = [action.reason for action in each.history.filter(action="result.correct")]
        assert reasons == ["Unrelated", "[reason removed]", "[reason removed]"]


def test_erasure_takes_the_reasons_out_of_old_sentences(club, owner):
    with (kept.FOLDER / "0.1.0/winter-open.burstein").open("rb") as file:
        event = saves.load(club, file, by=owner)
    erase(club, "Ёлкин")
    summaries = [action.summary for action in event.history.all()]
    assert traces("the other way round", "ёлкин") == set()
    assert "Changed round 4 by hand [details removed]" in summaries
    assert "Round 3 by hand: The whole round was paired by hand. Reason: The computer was down" in summaries
    erase(club, "Player 007")
    assert traces("the slip says so") == set()


def test_an_erased_name_is_shown_in_the_readers_language(make_event, club, client, owner, pseudo_language):
    event = make_event(played=1)
    erase(club, "Player 001")
    client.force_login(owner)
    for route in ("standings", "desk_history"):
        page = words(client.get(at(route, event), {"lang": pseudo_language}))
        assert "Ερασεδ πλαυερ 1" in page and "Erased" not in page
