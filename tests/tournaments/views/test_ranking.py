"""Choosing the tie-breaks, and filtering the standings."""

from dataclasses import replace

from pairing._tiebreaks import tiebreak
from tests.pairing.test_standings import UNPLAYED
from tests.tournaments.views.importing import import_event
from tests.tournaments.views.reading import at, rows, words
from tournaments.forms.tiebreaks import AddTieBreakForm
from tournaments.models import Tournament
from tournaments.services import history
from tournaments.services.state.standings import standings
from tournaments.services.state.tiebreak_names import meaning_of, name_of
from trf_io import Header, Report, write_trf

DEFAULT = ["BH/C1", "BH", "SB"]
FIELD = [
    {"name": "A", "rating": 2000, "birth_date": "2008-01-01", "sex": "w", "club_name": "Åby SK"},
    {"name": "B", "rating": 1999, "birth_date": "2008-12-31", "sex": "m", "club_name": "åby sk"},
    {"name": "C", "rating": 1600, "birth_date": "2007-12-31", "sex": "w", "club_name": '<i>"Rooks"'},
    {"name": "D", "rating": 1599, "birth_date": "1976"},
    {"name": "E", "birth_date": "1977-01-01"},
    {"name": "F"},
]


def send(desk, event, **posted):
    page = desk.post(at("desk_tiebreaks", event), {"seen": " ".join(event.tiebreaks), **posted}, follow=True)
    event.refresh_from_db()
    return words(page)


def test_every_tiebreak_on_offer_has_the_librarys_name_and_a_meaning():
    offered = [code for code, _ in AddTieBreakForm(None, Tournament()).fields["code"].choices if code]
    assert len({tiebreak(code).kind for code in offered}) == 20
    for code in (*offered, "BH/C1/P", "DE/P"):
        assert name_of(code) == tiebreak(code).name.replace("Pairing number", "Start number")
        assert meaning_of(code).endswith(".")


def test_the_chosen_order_ranks_the_players_and_can_be_undone(desk, make_event):
    event = make_event(players=4, played=1)
    send(desk, event, order="")
    assert standings(event).tiebreaks == ()
    send(desk, event, code="DE", forfeits="on")
    send(desk, event, code="TPN/R")
    assert "Set the tie-breaks: TPN/R, DE/P." in send(desk, event, order="TPN/R DE/P")
    table = standings(event).rows
    assert table == sorted(table, key=lambda row: (-row.points, -row.entry.tpn))
    history.undo(event, event.revision, by=None)
    assert standings(event).tiebreaks == ("DE/P", "TPN/R")


def test_a_bad_choice_says_why_and_changes_nothing(desk, make_event):
    event = make_event(players=2)
    for posted, message in [
        ({"code": ""}, "Choose a tie-break."),
        ({"code": "BH"}, "“Buchholz” would come twice"),
        ({"order": "DE DE"}, "would come twice"),
        ({"code": "ARO", "forfeits": "on"}, "can count forfeits"),
        ({"order": "LUCK"}, "“LUCK” is not a tie-break"),
        ({"order": "DE WIN " * 11}, "at most 20"),
        ({"order": "SB", "seen": "BH"}, "changed at another desk"),
        ({"stand_in_rating": "abc"}, "a whole number from 1 to 9999"),
        ({"stand_in_rating": "10000"}, "9999"),
    ]:
        assert message in send(desk, event, **posted)
        assert (event.tiebreaks, event.stand_in_rating) == (DEFAULT, None)


def test_rating_tiebreaks_wait_for_a_stand_in_rating(client, desk, make_event):
    event = make_event(players=[{"name": "A", "rating": 2000}, {"name": "B"}], played=1)
    assert "Skipped: some players are unrated" in send(desk, event, order="ARO")
    assert "from ratings are skipped" in words(client.get(at("standings", event)))
    assert "Skipped" not in send(desk, event, stand_in_rating="1400")
    assert {row.entry.name: row.tiebreaks for row in standings(event).rows} == {"A": (1400,), "B": (2000,)}


def test_an_import_keeps_a_second_direct_encounter(desk, club):
    event = replace(UNPLAYED, players=tuple(replace(p, name="ABCDEF"[p.tpn - 1]) for p in UNPLAYED.players))
    header = Header(name="Open", tiebreaks=("DE", "BH/C1/P", "DE", "BH/C1/P"))
    assert import_event(desk, club, write_trf(Report(event, header))).tiebreaks == ["DE", "BH/C1/P", "DE"]


def test_filters_keep_the_order_and_places_of_the_whole_table(client, make_event):
    event = make_event(players=FIELD, played=2, start_date="2026-06-15")
    everyone = rows(client.get(at("standings", event)))
    for query, names in [
        ({"rating_from": "1600", "rating_to": " 1999 "}, "BC"),
        ({"rating_to": "1599"}, "DEF"),
        ({"age": "u18"}, "AB"),
        ({"age": "u20", "sex": "w"}, "AC"),
        ({"age": "50"}, "D"),
        ({"age": "65"}, ""),
        ({"club": "ÅBY SK"}, "AB"),
        ({"club": '<i>"Rooks"'}, "C"),
    ]:
        page = client.get(at("standings", event), query)
        assert rows(page) == [row for row in everyone if row[1] in names], query
        assert f"shown: {len(names)} of 6" in words(page)
        assert "<i>" not in page.text
    assert "?age=u18&amp;round=1" in client.get(at("standings", event), {"age": "u18"}).text


def test_a_filter_that_is_not_on_offer_shows_nobody_and_says_why(client, make_event):
    """Above all no age but the fixed groups, by which a birth date could be narrowed down."""
    event = make_event(players=FIELD, played=1, start_date="2026-06-15")
    for query, message in [
        ({"age": "u19"}, "“u19” is not one of the choices."),
        ({"age": "2008-06-01"}, "is not one of the choices."),
        ({"rating_to": "abc"}, "“abc” is not a rating."),
        ({"rating_from": "2000", "rating_to": "1000"}, "above the highest"),
    ]:
        page = client.get(at("standings", event), query)
        assert (rows(page), message in words(page)) == ([], True)
        assert client.get(at("standings_json", event), query).status_code == 400
