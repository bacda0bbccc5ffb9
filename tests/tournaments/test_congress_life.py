"""A congress as a whole: making, gathering, copying, arranging, deleting and bringing back."""

import pytest

from tests.tournaments.building import PASSWORD, play_round
from tests.tournaments.congresses import OPEN, build_congress
from tests.tournaments.stored import whole_database
from tournaments.models import Club, Congress, Role, Tournament, User
from tournaments.services import history
from tournaments.services.congress import arranging, groups, making
from tournaments.services.people import access, administration, clubs, members
from tournaments.services.rate_limits import Rate, TooFast
from tournaments.services.rating_reports import change_tracking, submitting
from tournaments.services.refusals import Refused
from tournaments.services.sections import sections_of
from tournaments.services.tournament import copying, deletion, settings

REPORTABLE = {"place": "Malmö", "federation": "SWE", "start_date": "2026-03-06", "end_date": "2026-03-08"}


@pytest.fixture
def desk(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture
def congress(club, owner):
    return build_congress(club, owner, players=(), place="Malmö")[0]


def columns(congress, *names):
    rows = [tuple(getattr(section, name) for name in names) for section in sections_of(congress)]
    return rows if names[1:] else [value for (value,) in rows]


def typed(*rows, **own):
    data = {"name": "Easter", "place": "Lund", "start_date": "2027-03-26", "rows": len(rows)} | own
    for number, row in enumerate(rows, 1):
        row = {"format": "swiss", "planned_rounds": "5", "cycles": "1"} | row
        data |= {f"section{number}-{name}": value for name, value in row.items()}
    return data


def test_one_form_makes_the_congress_and_skips_blank_rows(desk, club):
    minor = {"section_name": "U1500", "max_rating": "1499", "capacity": "40"}
    group = {"section_name": "Girls", "format": "round_robin", "planned_rounds": "x", "cycles": "2"}
    answer = desk.post(f"/clubs/{club.slug}/new-congress/", typed(minor, {}, group | {"only_sex": "w"}))
    assert answer.url == "/c/easter/desk/"
    assert columns(
        Congress.objects.get(), "name", "place", "cycles", "max_rating", "only_sex", "capacity"
    ) == [
        ("Easter, U1500", "Lund", 1, 1499, "", 40),
        ("Easter, Girls", "Lund", 2, None, "w", None),
    ]


def test_every_error_is_beside_its_field_and_nothing_is_stored(desk, club):
    before = whole_database()
    rows = (
        {"section_name": "A", "min_age": "20", "max_age": "10"},
        {},
        {"section_name": "a", "capacity": "0"},
        {"max_rating": "1499", "format": "chess960"},
    )
    page = desk.post(f"/clubs/{club.slug}/new-congress/", typed(*rows, end_date="2027-01-01")).context
    assert list(page["form"].errors) == ["end_date"]
    faults = [{"max_age"}, set(), {"section_name", "capacity"}, {"section_name", "format"}]
    assert [set(row.errors) for row in page["rows"]] == faults
    assert whole_database() == before


def test_adding_a_row_keeps_what_was_typed_and_stops_at_the_limit(desk, club):
    address = f"/clubs/{club.slug}/new-congress/"
    page = desk.post(address, typed({"section_name": "Open"}, add_row="")).context
    assert [row["section_name"].value() for row in page["rows"]] == ["Open", None]
    assert page["form"]["name"].value() == "Easter"
    assert len(desk.post(address, {"rows": 10**9, "add_row": ""}).context["rows"]) == 40


def gather(desk, club, *events, query="", **posted):
    address = f"/clubs/{club.slug}/gather/?{'&'.join(f't={event.slug}' for event in events)}{query}"
    page = desk.get(address).context
    data = {row["section_name"].html_name: row["section_name"].value() for row in page["rows"]}
    return address, data | {"name": page["form"]["name"].value(), "seen": page["seen"]} | posted


def test_gathering_shows_what_is_overwritten_and_a_private_one_needs_a_tick(desk, club, make_event):
    first = make_event(players=2, name="Spring Congress, Open", place="Lund")
    second = make_event(players=2, name="Spring Congress, Old boys", place="Ystad", visibility="private")
    play_round(second)
    address, data = gather(desk, club, first, second)
    refused = desk.post(address, data)
    assert [row.effect.overwritten for row in refused.context["rows"]] == [[], ["visibility", "place"]]
    assert "It becomes public" in refused.text and "Ystad" in refused.text
    assert not Congress.objects.exists()
    desk.post(address, data | {f"{second.slug}-agreed": "on"})
    congress = Congress.objects.get(name="Spring Congress")
    assert columns(congress, "section_name", "place") == [("Open", "Lund"), ("Old boys", "Lund")]


def test_gathering_refuses_what_the_page_did_not_show(desk, club, congress, make_event):
    event = make_event(players=0, name="Easter Congress Blitz")
    address, data = gather(desk, club, event, query=f"&into={congress.slug}")
    settings.update(sections_of(congress)[0], {"place": "Lund"}, by=None)
    assert "has just changed" in desk.post(address, data).text
    desk.post(*gather(desk, club, event, query=f"&into={congress.slug}"))
    assert columns(congress, "section_name", "place")[3:] == [("Blitz", "Lund")]


def test_a_submitted_report_changes_only_with_a_tick_and_never_by_renaming(desk, club, owner, make_event):
    User.objects.create_user("staff@example.org", is_federation_staff=True)
    event = make_event(players=2, rounds=1, played=1, name="Cup, A", chief_arbiter="Ek, Eva", **REPORTABLE)
    report = submitting.submit(event, by=owner).report
    other = make_event(players=0, name="Cup, B")
    page = desk.post(*gather(desk, club, event, other, query=f"&source={other.slug}"))
    assert "changes the rating report" in page.text and not Congress.objects.exists()
    desk.post(*gather(desk, club, event, other))
    arranging.rename(congress := Congress.objects.get(), "Trophy", by=owner)
    assert columns(congress, "name") == ["Cup, A", "Trophy, B"]
    report.refresh_from_db()
    assert change_tracking.with_current_difference(report).difference == ""


def test_next_years_has_the_sections_and_no_players_or_dates(desk, club, owner):
    earlier, sections = build_congress(club, owner, players=(2,), start_date="2026-04-03")
    arranging.rename(earlier, "Easter 2026", by=owner)
    arranging.edit_section(earlier, sections[1], {"capacity": 30}, by=owner)
    address = f"/clubs/{club.slug}/new-congress/?like={earlier.slug}"
    desk.post(address, {"name": desk.get(address).context["form"]["name"].value()})
    made = Congress.objects.get(name="Easter 2027")
    same = ("section_name", "format", "min_rating", "max_rating", "capacity", "chief_arbiter")
    assert columns(made, *same) == columns(earlier, *same)
    assert columns(made, "name", "start_date")[1] == ("Easter 2027, U1500", None)
    assert not sections_of(made)[0].entries.exists()
    alone = copying.create(sections[1], {"name": "Alone"}, by=owner)
    assert (alone.congress, alone.section_name, alone.max_rating) == (None, "", None)


def test_composed_names_follow_and_typed_ones_stay(desk, congress):
    first, second, third = sections_of(congress)
    settings.update(first, {"name": "The Grand Open"}, by=None)
    deletion.delete(third, by=None)
    desk.post(f"/c/{congress.slug}/desk/settings/", {"name": "Påsk"})
    address = f"/c/{congress.slug}/desk/sections/{second.slug}/edit/"
    assert "Another section has this name" in desk.post(address, {"section_name": "open"}).text
    assert "below the lowest" in desk.post(address, {"section_name": "No", "min_rating": "1600"}).text
    assert "whole number from 1 to 9999.<" in desk.post(address, {"max_rating": "U1600"}).text
    desk.post(address, {"section_name": "U1600", "max_rating": "1599"})
    deletion.recover(third, by=None)
    assert columns(congress, "name") == ["The Grand Open", "Påsk, U1600", "Påsk, Masters"]
    history.undo(second, second.history.first().revision, by=None)
    assert columns(congress, "section_name", "max_rating")[1] == ("U1600", 1499)


def test_a_second_click_on_move_up_moves_nothing(desk, congress):
    _first, second, third = sections_of(congress)
    for _click in range(2):
        desk.post(f"/c/{congress.slug}/desk/sections/swap/", {"swap": f"{second.slug} {third.slug}"})
    assert columns(congress, "section_name") == ["Open", "Masters", "U1500"]


@pytest.mark.parametrize(
    "remove", [arranging.take_out, lambda _, section, by: deletion.delete(section, by=by)]
)
def test_helpers_stay_with_the_congress_when_their_section_goes(remove, congress, club):
    helper = User.objects.create_user("helper@example.org", PASSWORD)
    first, *staying = sections_of(congress)
    members.set_role(club, helper, Role.RESULTS, first)
    remove(congress, first, by=None)
    assert set(access.tournaments_of(helper)) == set(staying) == set(sections_of(congress))


def test_a_helper_is_invited_to_the_whole_congress(desk, congress, club):
    second = sections_of(congress)[1]
    form = desk.get(f"/clubs/{club.slug}/people/?helper={second.slug}").context["form"]
    label = "Results helper: all sections of Easter Congress"
    assert form.fields["role"].choices[2:] == [(f"results:{second.slug}", label)]


def test_a_sections_pages_name_the_shared_fields(desk, congress, make_event):
    section, plain = sections_of(congress)[0], make_event(players=0)
    for part in "settings", "registration":
        assert "hold for all sections" in desk.get(f"/t/{section.slug}/desk/{part}/").text
        assert "hold for all sections" not in desk.get(f"/t/{plain.slug}/desk/{part}/").text


def test_a_deleted_congress_comes_back_as_it_was_deleted(desk, congress, club):
    deletion.delete(sections_of(congress)[1], by=None)
    desk.post(f"/c/{congress.slug}/desk/delete/")
    assert desk.get(f"/c/{congress.slug}/desk/").status_code == 404
    listed = desk.get(address := f"/clubs/{club.slug}/deleted/").context["deleted"]
    assert [name for name, _sections in listed] == ["Easter Congress", "Easter Congress, U1500"]
    desk.post(address, {"recover": listed[0][1][0].slug})
    assert columns(congress, "section_name") == ["Open", "Masters"]


def test_a_recovered_section_takes_the_shared_settings_and_a_free_name(congress):
    first, second, _third = sections_of(congress)
    deletion.delete(first, by=None)
    settings.update(second, {"place": "Lund", "visibility": "private"}, by=None)
    making.add_section(congress, OPEN, by=None)
    deletion.recover(first, by=None)
    assert set(columns(congress, "place", "visibility")) == {("Lund", "private")}
    assert columns(congress, "section_name") == ["Open (2)", "U1500", "Masters", "Open"]


def test_a_congress_goes_with_its_last_section_and_then_its_club_can(desk, congress, club):
    deletion.delete_congress(congress, by=None)
    desk.post(f"/clubs/{club.slug}/deleted/", {"erase": Tournament.with_deleted.first().slug})
    administration.delete_club(club)
    assert not (Congress.objects.exists() or Club.objects.exists())


def test_taking_out_the_only_section_ends_the_congress(club, owner):
    congress, (only,) = build_congress(club, owner, [OPEN], players=())
    arranging.take_out(congress, only, by=owner)
    assert (Congress.objects.count(), Tournament.objects.get().congress) == (0, None)
    with pytest.raises(Refused):
        making.add_section(congress, OPEN, by=owner)


def test_the_admin_lists_it_once_and_deletes_and_recovers_it_whole(client, congress):
    client.force_login(User.objects.create_user("admin@example.org", is_superuser=True))
    page = client.get("/admin/congresses/").text
    assert all(name in page for name in ("Open", "U1500", "Masters"))
    for action, left in ("delete", 0), ("recover", 3):
        client.post(f"/admin/congresses/{congress.pk}/", {"action": action, "confirmed": "1"})
        assert len(sections_of(congress)) == left


def test_gathering_needs_a_tick_to_change_a_currency(desk, club, make_event):
    events = [make_event(players=0, name=f"Cup, {each}", currency=each) for each in ("EUR", "SEK")]
    address, data = gather(desk, club, *events)
    assert "are no longer in SEK" in desk.post(address, data).text and not Congress.objects.exists()
    desk.post(address, data | {f"{events[1].slug}-agreed": "on"})
    assert columns(Congress.objects.get(), "currency") == ["EUR", "EUR"]


def test_each_new_group_counts_as_a_new_tournament(club, owner, monkeypatch):
    congress, [section] = build_congress(club, owner, [OPEN], [9])
    monkeypatch.setattr(clubs, "NEW_TOURNAMENTS", Rate("new-tournament", burst=2, seconds=300))
    with pytest.raises(TooFast):
        groups.regroup(congress, [section], 3, by=owner)
    assert len(groups.regroup(congress, [section], 5, by=owner)) == 2
