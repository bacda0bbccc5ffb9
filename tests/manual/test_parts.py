"""Each page of the desk, of a club and of the federation links to its part of the manual.

test_pages.py checks that each part exists.
"""

from django.urls import get_resolver

from tests.tournaments.building import build_event
from tournaments.manual.parts import PARTS, ROUTES_BY_PART
from tournaments.urls import club, desk, federation

# fmt: off
NOT_PAGES = {
    # They change something, and then lead to a page.
    "desk", "desk_adopt_ratings", "desk_allow", "desk_bring_back", "desk_cancel", "desk_check_in_all", "desk_colour",
    "desk_discard", "desk_draw_colour", "desk_free_table", "desk_publish", "desk_resume", "desk_undo",
    "club_players_fill", "new_sample", "revoke_invitation",
    "desk_publish_schedule", "desk_remove_absent",
    # They give a piece of a page.
    "desk_add_player", "desk_changes", "desk_edit_player", "desk_mark_paid", "desk_mark_present", "desk_next",
    "desk_no_show", "desk_plan_player", "desk_player", "desk_put_back_player", "desk_rating_search",
    "desk_remove_player", "desk_result", "desk_square_changes", "club_rating_search",
    # They give a file or a printout.
    "desk_download", "desk_fee_list", "desk_pack", "desk_pdf", "desk_printout", "desk_save", "desk_spreadsheet",
    "club_personal_export", "club_players_table", "club_report_file",
    "federation_event_file", "federation_file", "federation_zip",
}
# fmt: on


def test_every_page_has_one_part():
    routes = {route.name for urls in (club, desk, federation) for route in urls.urlpatterns}
    assert routes - set(PARTS) == NOT_PAGES, "Give each new page its part in tournaments/manual/parts.py"
    assert [route for route in PARTS if route not in get_resolver().reverse_dict] == []
    assert len(PARTS) == sum(map(len, ROUTES_BY_PART.values()))


def test_a_page_links_to_its_part_and_every_page_to_the_contents(client, club, owner):
    event = build_event(club, owner, [])
    client.force_login(owner)
    assert '<a href="/help/arbiter/#paper" rel="help">' in client.get(f"/t/{event.slug}/desk/print/").text
    for path in (f"/t/{event.slug}/desk/print/", f"/t/{event.slug}/", "/", "/no-such-page/"):
        assert '<a href="/help/">Help</a>' in client.get(path).text


def test_a_newcomers_empty_pages_link_to_the_guide(client, club, owner):
    link = '<a href="/help/first-tournament/">Your first tournament</a>'
    assert link in client.get("/").text
    client.force_login(owner)
    assert link in client.get("/clubs/").text
    assert link in client.get(f"/t/{build_event(club, owner, []).slug}/desk/players/").text
