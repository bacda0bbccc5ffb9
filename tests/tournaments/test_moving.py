"""Moving a player between sections, and undoing it."""

import random
from contextlib import suppress
from decimal import Decimal
from io import BytesIO

import pytest

from tests.tournaments.building import entry, pair_round, play_round, publish_schedule
from tests.tournaments.congresses import MASTERS, MINOR, OPEN, build_congress
from tests.tournaments.test_erasure import HER, erase, traces
from tournaments.models import Entry, Registration
from tournaments.services import history, saves
from tournaments.services.congress import move_plans, moving
from tournaments.services.history import integrity
from tournaments.services.participants import attendance, check_in, entries
from tournaments.services.participants.section_rules import entrants_of
from tournaments.services.places import expulsions
from tournaments.services.play import draws
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, payments, player_requests, registrations
from tournaments.services.tournament import deletion, settings

NAME = "U1500 01"


@pytest.fixture
def sections(club, owner):
    return build_congress(club, owner, (OPEN, MINOR | {"planned_rounds": 5}, MASTERS), (4, 6, 4))[1]


def places(sections, name=NAME):
    return [each.tournament.section_name for each in entrants_of(sections) if each.name == name]


def linked(entry):
    return registrations.renew_link(registrations.for_entry(entry))


def undo_last(section):
    return history.undo(section, section.history.first().revision, by=None)


def byes(entry):
    return dict(entry.records.values_list("round_number", "result"))


def test_a_move_keeps_link_contact_payment_check_in_requests_and_byes(sections, client):
    top, minor, _masters = sections
    player = entry(minor, 1)
    registration = linked(player)
    kept = {"email": "kim@example.org", "fee": Decimal(20), "amount_paid": Decimal(20), "paid": True}
    Registration.objects.update(**kept)
    link = registrations.link_path(registration)
    check_in.mark(player, by=None)
    for number in 2, 5:
        attendance.book_bye(player, number, "half_bye", by=None)
    player_requests.ask_for_bye(registration, 3, "zero_bye")

    plan = moving.move(player, top, by=None)

    moved = top.entries.get(name=NAME)
    assert (places(sections), byes(moved), moved.checked_in) == (["Open"], {2: "half_bye"}, True)
    assert "The bye in round 5 is not kept. That section ends with round 3." in plan.effects
    assert top.registrations.filter(entry=moved, **kept).get().requests.get().round_number == 3
    assert [each.tpn for each in minor.entries.all()] == [1, 2, 3, 4, 5]
    assert client.get(link, follow=True).context["tournament"] == top


@pytest.mark.parametrize("undone_in", [0, 1])
@pytest.mark.parametrize("redone_in", [0, 1])
def test_one_undo_in_either_section_takes_back_the_whole_move(sections, undone_in, redone_in):
    top, minor, _masters = sections
    player = entry(minor, 1)
    linked(player)
    attendance.book_bye(player, 5, "half_bye", by=None)
    moving.move(player, top, by=None)
    undo_last(sections[undone_in])
    assert (places(sections), minor.registrations.get().entry, byes(player)) == (
        ["U1500"],
        player,
        {5: "half_bye"},
    )
    undo_last(sections[redone_in])
    assert (places(sections), top.registrations.get().entry.name) == (["Open"], NAME)


def test_a_paired_player_keeps_their_games_and_can_move_back(sections):
    top, minor, _masters = sections
    play_round(top), play_round(minor)
    player = entry(minor, 1)
    player_requests.withdraw(linked(player))
    moving.move(player, top, by=None, missed_rounds="half_bye")
    player.refresh_from_db()
    late = top.entries.get(name=NAME)
    assert (player.withdrawn_from, player.records.count()) == (2, 1)
    assert (late.first_round, byes(late)) == (2, {1: "half_bye"})
    assert top.registrations.get().requests.get().kind == "withdraw"
    with pytest.raises(Refused, match="already"):
        moving.move(player, top, by=None)
    with pytest.raises(Refused, match="Move them back from there"):
        attendance.reinstate(player, by=None)
    assert [payer.name for section in sections for payer in payments.payers(section)].count(NAME) == 1
    attendance.book_bye(late, 3, "half_bye", by=None)
    moving.move(late, minor, by=None)
    assert (places(sections), minor.registrations.get().entry, byes(player)[3]) == (
        ["U1500"],
        player,
        "half_bye",
    )


def test_a_bye_follows_the_new_sections_policy_and_format(sections):
    top, minor, masters = sections
    player = entry(minor, 1)
    for number in 1, 2, 3:
        attendance.book_bye(player, number, "half_bye", by=None)
    settings.update(top, {"bye_limit": 1}, by=None)
    play_round(top)
    assert "format has no byes" in move_plans.plan(player, masters, sections).effects[0]
    moving.move(player, top, by=None)
    assert byes(top.entries.get(name=NAME)) == {1: "half_bye", 2: "half_bye", 3: "zero_bye"}


def test_places_are_freed_and_filled(sections):
    top, minor, _masters = sections
    admission.set_terms(minor, {"registration": "automatic", "capacity": 6}, by=None)
    for name in "Ann", "Bo", "Cy":
        last = admission.register(minor, {"name": name}, {"email": f"{name}@example.org"})
    moving.move(entry(minor, 1), top, by=None)
    moving.move(last, top, by=None)
    states = Registration.objects.values_list("tournament__section_name", "state")
    assert list(states) == [("U1500", "accepted"), ("U1500", "waiting"), ("Open", "accepted")]
    moving.move(top.entries.get(name=NAME), minor, by=None)
    assert minor.entries.count() == 7


def test_drafts_and_schedules(sections):
    top, minor, masters = sections
    pair_round(minor)
    draws.by_rating(masters, by=None)
    assert "must be drawn again" in move_plans.plan(entry(top, 1), masters, sections).effects[0]
    moving.move(entry(minor, 1), top, by=None)
    assert not minor.rounds.exists()
    publish_schedule(masters)
    with pytest.raises(Refused, match="Take it back"):
        moving.move(entry(top, 1), masters, by=None)
    assert "They forfeit 3 games there." in moving.move(entry(masters, 1), minor, by=None).effects
    assert str(minor.history.first()).endswith("overruling the section’s limits")
    undo_last(minor)
    assert (places(sections, "Masters 01"), masters.records.exclude(result="playing").count()) == (
        ["Masters"],
        0,
    )


def test_a_move_acts_on_the_plan_that_was_shown(sections):
    top, minor, _masters = sections
    player = entry(minor, 1)
    seen = move_plans.plan(player, top, sections).digest
    settings.update(top, {"min_rating": 1600}, by=None)
    with pytest.raises(Refused, match="changed meanwhile"):
        moving.move(player, top, by=None, seen=seen)


def test_half_a_move_is_never_taken_back(sections):
    top, minor, _masters = sections
    linked(entry(minor, 1))
    moving.move(entry(minor, 1), top, by=None)
    with pytest.raises(Refused, match="Undo that first"):
        history.restore(minor, minor.history.first().revision, by=None)
    play_round(top)
    with pytest.raises(Refused, match=r"both sections or in neither\. In “Open”"):
        undo_last(minor)
    assert (places(sections), Registration.objects.get().tournament) == (["Open"], top)
    deletion.delete(top, by=None)
    with pytest.raises(Refused, match="deleted"):
        undo_last(minor)


def test_no_undo_brings_back_someone_who_is_in_another_section(sections):
    top, minor, _masters = sections
    entries.remove(entry(minor, 1), by=None)
    entries.add(top, {"name": NAME}, by=None)
    for take_back in history.undo, history.restore:
        with pytest.raises(Refused, match="two sections"):
            take_back(minor, minor.history.first().revision, by=None)


def test_a_moved_player_can_be_saved_and_erased(sections, club):
    top, minor, masters = sections
    linked(player := entries.add(top, HER, by=None))
    moving.move(player, minor, by=None)
    moving.move(minor.entries.get(name=HER["name"]), masters, by=None)
    undo_last(masters)
    loaded = saves.load(club, BytesIO(saves.save(minor)), by=None)
    assert loaded.history.filter(action="entry.move_in").exists()
    erase(club, "Zenobia")
    assert traces() == set()


@pytest.mark.parametrize("seed", range(3))
def test_any_moves_undos_and_restores_leave_one_section(sections, seed):
    chance = random.Random(seed)
    if seed:
        play_round(sections[1])
    registration = linked(entry(sections[1], 1))
    start = max(section.history.first().revision for section in sections)
    for _ in range(25):
        section = chance.choice(sections)
        actions = list(section.history.filter(revision__gt=start)[:4])
        with suppress(Refused):
            if actions and chance.random() < 0.7:
                take_back = chance.choice([history.undo, history.undo, history.restore])
                take_back(section, chance.choice(actions).revision, by=None)
            else:
                moving.move(Entry.objects.get(pk=registration.entry_id), section, by=None)
        registration = Registration.objects.get()
        assert places(sections) == [registration.tournament.section_name]
        assert (registration.entry.tournament, registration.entry.is_withdrawn) == (
            registration.tournament,
            False,
        )
    assert not any(integrity.faults(section) for section in sections)


def test_taking_back_an_expulsion_puts_nobody_in_two_sections(sections):
    top, minor, _masters = sections
    play_round(minor)
    expulsions.expel(player := entry(minor, 1), "Phone", by=None)
    entries.add_many(top, [{"name": NAME, "rating": player.rating}], by=None)
    expulsions.take_back(player, by=None)
    assert (player.is_expelled, places(sections)) == (False, ["Open"])


def test_the_withdrawal_that_a_move_leaves_cannot_be_put_off(sections):
    top, minor, _masters = sections
    play_round(minor)
    moving.move(player := entry(minor, 1), top, by=None)
    with pytest.raises(Refused, match="has moved to “Open”"):
        attendance.set_plan(player, 4, "withdrawn", by=None)
