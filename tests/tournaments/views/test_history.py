import html
import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.signals import post_init

from tests.tournaments.building import enter, entry, open_round
from tests.tournaments.views.reading import at, rows, words
from tournaments.models import HistoryEntry, Membership, Role, Tournament
from tournaments.services import saves
from tournaments.services.participants import entries
from tournaments.services.state import board_outcomes, boards


def test_the_history_says_who_did_what_and_can_be_searched(desk, make_event, owner):
    event = make_event(played=1)
    entries.edit(entry(event, 1), {"name": "<b>Åsa</b>"}, by=owner)
    _when, what, way_back = rows(desk.get(at("desk_history", event)))[0]
    assert what.endswith("Olga Owner") and way_back == "Undo"
    found = desk.get(at("desk_history", event), {"q": "åsa olga"})
    assert len(rows(found)) == 1 and "<b>Åsa" not in found.text
    assert [row[1] for row in rows(desk.get(at("desk_history", event), {"show": "points"}))] == [
        "Paired round 1"
    ]


def test_an_undo_is_shown_or_says_what_blocks_it(desk, make_event):
    event = make_event()
    round = open_round(event)
    publishing = event.history.first().revision
    enter(event, boards.sheet(round).boards[0], board_outcomes.DRAW)
    result = event.history.first()
    blocked = desk.post(at("desk_undo", event, publishing), follow=True)
    assert f"a later action depends on it: “{result}”" in words(blocked)
    done = desk.post(at("desk_undo", event, result.revision), {"next": "//elsewhere.example/"}, follow=True)
    assert [row[1] for row in rows(done)[:2]] == [f"Undid “{result}” Olga Owner", f"{result} Undone"]
    assert "no such action" in words(desk.post(at("desk_undo", event, 10**18), follow=True))


def test_a_page_of_the_history_reads_its_own_entries_and_the_next(desk, make_event, monkeypatch):
    event, read = make_event(played=1), []
    first_result = event.history.filter(action="result.record").last()
    desk.post(at("desk_undo", event, first_result.revision))
    monkeypatch.setattr("tournaments.views.desk.history.PAGE_SIZE", 2)
    post_init.connect(note := lambda instance, **_: read.append(instance), HistoryEntry)
    third = rows(desk.get(at("desk_history", event), {"page": 3}))
    post_init.disconnect(note, HistoryEntry)
    assert third[0][1] == f"{first_result} Undone"
    assert len({entry.pk for entry in read}) == 3 < event.history.count()


def test_the_links_to_older_and_newer_pages_lead_there_and_back(desk, make_event, monkeypatch):
    event = make_event(played=1)
    monkeypatch.setattr("tournaments.views.desk.history.PAGE_SIZE", 2)

    def follow(page, link):
        [query] = re.findall(rf'href="([^"]*)">{link}<', page.text)
        return desk.get(at("desk_history", event) + html.unescape(query))

    first = desk.get(at("desk_history", event), {"q": "board"})
    second = follow(first, "Older")
    results = event.history.filter(action="result.record")
    assert [row[1] for row in rows(first) + rows(second)] == list(map(str, results))
    assert rows(follow(second, "Newer")) == rows(first)
    assert "Newer" not in first.text and "Older" not in second.text


def test_restoring_lists_what_it_takes_back_first(desk, make_event):
    event = make_event(played=1)
    address = at("desk_restore", event, event.history.get(is_restore_point=True).revision)
    assert "These 6 actions will be taken back" in words(desk.get(address))
    assert "just changed" in words(desk.post(address, {"seen": "1"}, follow=True))
    assert event.rounds.exists()
    desk.post(address, {"seen": event.revision})
    assert not event.rounds.exists()


def test_a_downloaded_save_loads_and_a_damaged_one_is_explained(desk, make_event, club):
    response = desk.get(at("desk_save", make_event(played=1)))
    assert response["Content-Disposition"].endswith('.burstein"')
    damaged = desk.post(at("load_save", club), {"file": SimpleUploadedFile("a", response.content[:-30])})
    assert "cut short" in words(damaged)
    loaded = desk.post(at("load_save", club), {"file": SimpleUploadedFile("a", response.content)})
    assert loaded.url == "/t/spring-open-2/desk/"


def test_a_save_has_a_size_limit_of_its_own(desk, club):
    over_the_usual = desk.post(at("load_save", club), {"file": SimpleUploadedFile("a", b"x\n" * 3_000_000)})
    assert "not a Burstein tournament save" in words(over_the_usual)
    too_large = desk.post(at("load_save", club), {}, CONTENT_LENGTH=2 * saves.FORMAT.max_bytes)
    assert (too_large.status_code, "limit of 50 MB" in words(too_large)) == (413, True)


def test_a_deleted_tournament_is_hidden_until_its_owner_brings_it_back(
    desk, client, make_event, club, outsider
):
    event, deleted = make_event(played=1), at("deleted_tournaments", club)
    assert deleted in desk.post(at("desk_delete", event), follow=True).text
    assert client.get(at("event", event)).status_code == desk.get(at("desk", event)).status_code == 404
    assert event.name not in client.get("/").text + client.get(at("club", club)).text

    client.force_login(outsider)
    assert {
        client.post(a, {"recover": event.slug}).status_code for a in (deleted, at("load_save", club))
    } == {404}
    assert client.post("/clubs/hilltop-chess-club/deleted/", {"erase": event.slug}).status_code == 404
    Membership.objects.create(club=club, user=outsider, role=Role.ARBITER)
    assert client.post(deleted, {"erase": event.slug}).status_code == 403

    desk.post(deleted, {"recover": event.slug})
    assert client.get(at("event", event)).status_code == 200
    desk.post(at("desk_delete", event))
    desk.post(deleted, {"erase": event.slug})
    assert not Tournament.with_deleted.exists()


def test_the_load_page_says_that_a_save_brings_back_erased_people(desk, club):
    assert "even someone whose personal data has been erased since" in words(desk.get(at("load_save", club)))


def test_menus_tell_a_loaded_save_from_its_original(desk, make_event, club):
    event, other = make_event(2, name="Spring Open"), make_event(2, name="Autumn Open")
    saves.load(club, BytesIO(saves.save(event)), by=None)
    pages = [at(route, club) for route in ("club_people", "club_players", "new_tournament")]
    for address in (*pages, at("desk_pick", other)):
        text = desk.get(address).text
        assert "Spring Open (spring-open)<" in text and "Spring Open (spring-open-2)<" in text, address
        assert "Autumn Open (" not in text
