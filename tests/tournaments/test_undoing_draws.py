"""Undo around a draw of numbers and a change of format, with later actions left in force."""

from random import Random

import pytest

from tests.tournaments.building import entry, publish_schedule
from tournaments.services import history
from tournaments.services.history import drawn_numbers
from tournaments.services.participants import attendance, entries, pairing_numbers, start_list
from tournaments.services.play import draws, substitutes
from tournaments.services.refusals import Refused
from tournaments.services.tournament import settings, tiebreak_order


@pytest.fixture
def event(make_event):
    return make_event(players=5, format="round_robin")


def order(event):
    """Each player's place in the first start list, by present number."""
    return [int(each.name[-3:]) for each in event.entries.all()]


def draw(event, *players):
    ids = {int(each.name[-3:]): each.pk for each in event.entries.all()}
    draws.as_typed(event, {ids[player]: number for number, player in enumerate(players, 1)}, by=None)
    return event.revision


def undo(event, revision):
    history.undo(event, revision, by=None)
    return order(event), start_list.is_confirmed(event)


def test_with_no_draw_left_the_list_is_by_rating_whatever_came_later(event):
    drawn = draw(event, 3, 5, 1, 4, 2)
    entries.edit(entry(event, 2), {"rating": 2500}, by=None)
    entries.add(event, {"name": "Player 006", "rating": 2450}, by=None)
    assert undo(event, drawn) == ([5, 6, 1, 2, 3, 4], False)


def test_so_it_is_after_a_draw_that_moved_nobody(event):
    drawn = draw(event, 1, 2, 3, 4, 5)
    entries.edit(entry(event, 5), {"rating": 2500}, by=None)
    assert undo(event, drawn) == ([5, 1, 2, 3, 4], False)


def test_the_draw_before_comes_back_despite_a_correction(event):
    first = draw(event, 3, 5, 1, 4, 2)
    second = draw(event, 2, 1, 4, 5, 3)
    entries.edit(entry(event, 1), {"rating": 1000}, by=None)
    with pytest.raises(history.Blocked):
        history.undo(event, first, by=None)
    assert undo(event, second) == ([3, 5, 1, 4, 2], True)
    assert drawn_numbers.last_draw(event).revision == first


def test_a_draw_stands_when_a_correction_before_it_is_undone(event):
    corrected = entries.edit(entry(event, 5), {"rating": 2500}, by=None).tournament.revision
    draw(event, 3, 5, 1, 4, 2)
    assert undo(event, corrected) == ([3, 5, 1, 4, 2], True)


def test_a_removed_player_returns_to_their_drawn_number(event):
    draw(event, 3, 5, 1, 4, 2)
    entries.remove(entry(event, 2), by=None)
    removed = event.revision
    entries.edit(entry(event, 1), {"rating": 1000}, by=None)
    assert undo(event, removed) == ([3, 5, 1, 4, 2], True)


def test_a_replaced_player_returns_to_their_number(event):
    publish_schedule(event)
    entries.edit(entry(event, 2), {"rating": 1000}, by=None)
    substitutes.replace(entry(event, 2), {"name": "Player 006"}, by=None)
    replaced = event.revision
    entries.edit(entry(event, 4), {"name": "Player 007"}, by=None)
    assert undo(event, replaced)[0] == [1, 2, 3, 7, 5]


@pytest.mark.parametrize(
    ("before", "after", "action"),
    [
        ("swiss", "round_robin", lambda event: draws.by_lot(event, by=None)),
        (
            "round_robin",
            "swiss",
            lambda e: attendance.book_bye(entry(e, 1), 2, "half_bye", by=None),
        ),
        ("round_robin", "swiss", lambda event: settings.update(event, {"baku": True}, by=None)),
    ],
)
def test_a_format_is_not_undone_under_what_needs_it(make_event, before, after, action):
    event = make_event(players=5, format=before)
    settings.update(event, {"format": after}, by=None)
    changed = event.revision
    action(event)
    with pytest.raises(history.Blocked):
        history.undo(event, changed, by=None)


def test_undo_brings_no_buchholz_into_a_round_robin(make_event):
    event = make_event(players=5)
    tiebreak_order.choose(event, ["SB"], replacing=event.tiebreaks, by=None)
    chosen = event.revision
    settings.update(event, {"format": "round_robin"}, by=None)
    with pytest.raises(history.Blocked):
        history.undo(event, chosen, by=None)


@pytest.mark.parametrize("seed", range(3))
def test_any_undo_leaves_a_sound_list(event, seed):
    chance, done = Random(seed), []
    for step in range(25):
        field = list(event.entries.all())
        match chance.choice(["draw", "add", "remove", "rate", "undo", "undo"]):
            case "draw" if len(field) > 1:
                draw(event, *chance.sample(order(event), len(field)))
            case "add":
                entries.add(event, {"name": f"Player {100 + step}", "rating": 2390 + step}, by=None)
            case "remove" if len(field) > 3:
                entries.remove(chance.choice(field), by=None)
            case "rate":
                entries.edit(chance.choice(field), {"rating": chance.randrange(2300, 2500)}, by=None)
            case "undo" if done:
                try:
                    history.undo(event, chance.choice(done[-4:]), by=None)
                except Refused:
                    continue
        done.append(event.revision)
        field = list(event.entries.all())
        assert [each.tpn for each in field] == list(range(1, len(field) + 1))
        if not (last := drawn_numbers.last_draw(event)):
            assert field == sorted(field, key=pairing_numbers.start_order)
        elif {each.pk for each in field} == set(last.data["entries"]):
            assert [each.pk for each in field] == last.data["entries"]
