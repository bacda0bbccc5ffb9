"""Play-offs, typed values, lots, expulsions and the table of clubs."""

import json
from decimal import Decimal
from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse

from burstein_site.cli.rank_check import check_ranks
from tests.tournaments.building import enter, entry, open_round, play_round
from tests.tournaments.congresses import build_congress
from tests.tournaments.registering import registration_of
from tests.tournaments.round_robins import play, results_of, round_robin, undo_last
from tests.tournaments.stored import whole_database
from tournaments.exports import spreadsheets, trf
from tournaments.models import Entry, Tournament
from tournaments.services import history, saves
from tournaments.services.imports import import_plan, importing
from tournaments.services.participants import attendance
from tournaments.services.personal_data import erasure, person_search
from tournaments.services.places import club_table_setting, expulsions, play_offs, typed_tiebreak
from tournaments.services.play import unpairing
from tournaments.services.refusals import Refused
from tournaments.services.registration import player_requests
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import DRAW, WHITE_WINS
from tournaments.services.state.club_table import club_table
from tournaments.services.state.standings import standings
from tournaments.services.tournament import copying, tiebreak_order
from trf_io import read_trf

HALF = Decimal("0.5")


@pytest.fixture
def desk(owner):
    client = Client()
    client.force_login(owner)
    return client


@pytest.fixture
def level(make_event):
    """A finished event in which 1 has won, 12 has lost, and the ten others are level on everything."""
    event = make_event(players=12, rounds=1)
    play_round(event, WHITE_WINS, *[DRAW] * 5)
    return event


def order(event):
    return [row.entry.tpn for row in standings(event).rows]


def choose(event, *codes):
    event.refresh_from_db()
    tiebreak_order.choose(event, list(codes), replacing=event.tiebreaks, by=None)


def play_off(event, *tpns):
    play_offs.set_order(event, HALF, {entry(event, t).pk: str(n) for n, t in enumerate(tpns, 1)}, by=None)


def type_values(event, **values):
    typed_tiebreak.update(event, {str(entry(event, int(t[1:])).pk): v for t, v in values.items()}, by=None)


def test_a_play_off_decides_first_unless_it_is_moved(level):
    type_values(level, p3="2", p5="1,5", p4="-1")
    assert order(level)[:4] == [1, 3, 5, 4]
    play_off(level, 9, 5)
    assert standings(level).tiebreaks == ("PO", "BH/C1", "BH", "SB", "TV")
    assert order(level)[:5] == [1, 9, 5, 3, 4]
    choose(level, "TV", "PO")
    assert order(level)[:5] == [1, 3, 5, 4, 9]


@pytest.mark.parametrize(("tpns", "outcome"), [((2, 5), WHITE_WINS), ((9, 5), DRAW)])
def test_a_play_off_is_moot_when_a_player_leaves_or_joins_the_tie(level, tpns, outcome):
    play_off(level, *tpns)
    seat = entry(level, 2 if outcome == WHITE_WINS else 1).records.get()
    from_board = next(b for b in boards.of_round(level.rounds.get()) if b.number == seat.board)
    enter(level, from_board, outcome)
    table = standings(level)
    assert table.moot_play_offs == (HALF,)
    assert "PO" not in table.tiebreaks
    assert "no longer counts" in Client().get(f"/t/{level.slug}/standings/").text
    undo_last(level)
    assert order(level)[1:3] == list(tpns)


def test_the_play_off_page_keeps_what_was_typed_and_refuses_a_stale_form(level, desk):
    url = f"/t/{level.slug}/desk/standings/play-off/?points=0.5"
    first, second = str(entry(level, 4).pk), str(entry(level, 2).pk)
    form = {"seen": desk.get(url).context["seen"], first: "1", second: "77"}
    refused = desk.post(url, form).text
    assert "Give a place from 1 to 10" in refused
    assert 'value="77"' in refused
    assert desk.post(url, form | {second: "2"}).status_code == 302
    assert "changed meanwhile" in desk.post(url, form | {first: "2", second: "1"}).text
    assert order(level)[1:3] == [4, 2]
    assert "Place in the play-off: 2 of 2." in Client().get(f"/t/{level.slug}/players/{second}/").text
    desk.post(url, {"remove": "0.5"})
    assert standings(level).rows[1].shared


def test_two_desks_type_values_without_overwriting_each_other(level, desk):
    url, name = f"/t/{level.slug}/desk/standings/values/", typed_tiebreak.NAME
    shown = typed_tiebreak.stored(level)
    form, (a, b) = shown | {"seen": json.dumps(shown)}, (str(entry(level, tpn).pk) for tpn in (4, 5))
    desk.post(url, form | {a: "3", name: "<Blitz>"})
    desk.post(url, form | {b: "4"})
    assert "changed this to “3”" in desk.post(url, form | {a: "9"}).text
    assert 'aria-invalid="true"' in desk.post(url, form | {str(entry(level, 6).pk): "NaN"}).text
    assert order(level)[1:3] == [5, 4]
    assert "TV: &lt;Blitz&gt;." in Client().get(f"/t/{level.slug}/standings/").text
    assert "<Blitz>" in next(spreadsheets.standings_rows(level, None))


def test_lots_always_fall_the_same_way(level, club):
    def drawn(event):
        return [row.entry.name for row in standings(event).rows]

    choose(level, "BH", "LOT")
    first, table = drawn(level), standings(level)
    assert [row.tiebreaks[1] for row in table.rows] == [None, *range(1, 11), None]
    undo_last(level)
    assert standings(level).rows[1].shared
    choose(level, "LOT")
    assert drawn(saves.load(club, BytesIO(saves.save(level)), by=None)) == first
    for each in level.entries.all():
        Entry.objects.filter(pk=each.pk).update(tpn=40 - each.tpn)
    assert drawn(level) == first
    assert copying.create(level, {"name": "Next"}, by=None).lot_seed != level.lot_seed
    with pytest.raises(Refused, match="must come last"):
        choose(level, "LOT", "BH")


def test_lots_wait_for_the_final_standings(make_event):
    event = make_event(players=4, rounds=2)
    choose(event, "LOT")
    play_round(event, DRAW, DRAW)
    assert all(row.shared for row in standings(event).rows)
    assert b"OTHER_LOT" not in trf.export(event).content


def test_a_trf_carries_every_decision_to_the_checker_and_the_import(level, club):
    choose(level, "BH", "LOT")
    type_values(level, p3="100", p5="0.125")
    play_off(level, 9, 4)
    expulsions.expel(entry(level, 1), "Phone", by=None)
    content = trf.export(level).content
    assert b"212 PTS,OTHER_PO,BH,OTHER_TV,OTHER_LOT" in content
    assert b"Phone" not in content
    reading = read_trf(content)
    assert check_ranks(reading).summary == "Ranks checked by PO, BH, TV, LOT: no differences."
    assert len(check_ranks(read_trf(content.replace(b"OTHER_PO 1 ", b"OTHER_PO 3 "))).wrong) == 2
    assert not check_ranks(read_trf(content.replace(b"### OTHER_PO", b"### Gone"))).is_checked
    again = importing.create(club, import_plan.prepare(reading, {}), by=None)
    assert order(again) == order(level)
    assert not standings(again).rows[-1].is_ranked
    assert trf.export(again).content.count(b"Expelled @") == 1


def test_an_expelled_player_is_out_but_counts_for_opponents(make_event, desk):
    event = make_event(players=8, rounds=4, played=2)
    before = {row.entry.pk: (row.points, row.tiebreaks) for row in standings(event).rows}
    leader = standings(event).rows[0].entry
    registration = registration_of(event, leader.tpn)
    url = f"/t/{event.slug}/desk/players/expulsions/?entry={leader.pk}"
    seen = desk.get(url).context["effect"].digest
    assert "Give the reason." in desk.post(url, {"seen": seen, "reason": " "}).text
    assert "A phone rang" in desk.post(url, {"seen": seen, "reason": "A phone rang"}, follow=True).text
    *ranked, last = standings(event).rows
    assert (last.entry, last.is_ranked, ranked[0].rank) == (leader, False, 1)
    assert all(before[row.entry.pk] == (row.points, row.tiebreaks) for row in ranked)
    for page in ("standings/", "crosstable/", f"players/{leader.pk}/"):
        text = Client().get(f"/t/{event.slug}/{page}").text
        assert "Expelled" in text
        assert "phone rang" not in text
        assert "does not count" not in text
    for way_back in (
        lambda: attendance.reinstate(leader, by=None),
        lambda: attendance.set_plan(leader, 3, "plays", by=None),
        lambda: attendance.set_plan(leader, 4, "withdrawn", by=None),
        lambda: player_requests.ask_to_return(registration),
    ):
        with pytest.raises(Refused, match="expelled"):
            way_back()
    unpairing.unpair(event.rounds.last(), by=None)
    open_round(event)
    assert not leader.records.filter(round_number=2).exclude(result="zero_bye").exists()
    desk.post(url, {"take_back": leader.pk})
    leader.refresh_from_db()
    assert not leader.is_expelled
    assert not leader.is_withdrawn


def test_erasure_removes_the_reason_for_an_expulsion(level, club):
    expulsions.expel(entry(level, 3), "Drunk at the board", by=None)
    erasure.erase(club, [hit.key for hit in person_search.search(club, "Player 003")], by=None)
    assert "Drunk" not in str(whole_database())
    assert entry(level, 3).is_expelled


def test_an_earlier_withdrawal_outlasts_the_expulsion_and_cannot_be_undone_under_it(make_event):
    event = make_event(players=4, rounds=3, played=1)
    attendance.withdraw(entry(event, 1), by=None)
    withdrawal = event.history.first().revision
    expulsions.expel(entry(event, 1), "Cheating", by=None)
    with pytest.raises(Refused):
        history.undo(event, withdrawal, by=None)
    expulsions.take_back(entry(event, 1), by=None)
    assert entry(event, 1).is_withdrawn
    assert not standings(event).has_unranked


@pytest.mark.parametrize(("played", "counts"), [(1, False), (2, True)])
def test_expulsion_from_a_round_robin_follows_the_rule_of_half(make_event, club, played, counts):
    event = round_robin(make_event, 4)
    play(event, played)
    games = results_of(event, 1)
    expulsions.expel(entry(event, 1), "Cheating", by=None)
    again = importing.create(club, import_plan.prepare(read_trf(trf.export(event).content), {}), by=None)
    for each in event, again:
        last = standings(each).rows[-1]
        assert (last.entry.tpn, last.is_ranked, last.is_counted) == (1, False, counts)
        assert entry(each, 1).records.filter(result="forfeit_loss").count() == 3 - played
    assert ("not-counted" in Client().get(f"/t/{event.slug}/crosstable/").text) != counts
    undo_last(event)
    assert results_of(event, 1) == games
    assert not standings(event).has_unranked


def test_clubs_rank_by_points_and_then_places(level, desk):
    for name, tpns in {"Malmö": (1,), "MALMO": (12,), "Lund": (2, 3, 4), "Solo": (5,)}.items():
        level.entries.filter(tpn__in=tpns).update(club_name=name)
    assert Client().get(f"/t/{level.slug}/clubs/").status_code == 404
    desk.post(f"/t/{level.slug}/desk/standings/clubs/", {"club_table_players": "2"})
    rows = club_table([standings(level)], 2).rows
    assert [(c.rank, c.name.lower()[:4], c.points, c.places) for c in rows] == [
        (1, "lund", 1, 4),
        (2, "malm", 1, 13),
        (3, "solo", HALF, 15),
    ]
    assert "Lund" in Client().get(f"/t/{level.slug}/clubs/").text
    assert "1,Lund,1,4" in desk.get(f"/t/{level.slug}/desk/standings/clubs/table.csv").text.replace(";", ",")
    assert "Lund" in desk.get(reverse("desk_printout", args=[level.slug, "clubs"])).text


def test_a_congress_ranks_clubs_over_all_sections(club, owner, desk):
    congress, sections = build_congress(club, owner, players=(2, 2, 0))
    Entry.objects.update(federation="SWE")
    for section in sections[:2]:
        play_round(section, WHITE_WINS)
    club_table_setting.set_players(sections[1], 3, by=None)
    assert set(Tournament.objects.values_list("club_table_players", flat=True)) == {3}
    (row,) = desk.get(f"/c/{congress.slug}/desk/clubs/?show=federations").context["clubs"].rows
    assert (row.name, row.points, row.places) == ("SWE", 2, 4)
    assert desk.get(f"/c/{congress.slug}/desk/clubs/table.pdf?show=federations").content.startswith(b"%PDF")
