"""Who plays in a round robin: the desk's pages under Players, registration and a player's own page."""

import pytest

from tests.tournaments.building import enter, entry, publish_schedule
from tests.tournaments.registering import open_form, register, registration_of, standings
from tests.tournaments.round_robins import game, play, results_of, round_robin, undo_last
from tests.tournaments.stored import whole_database
from tests.tournaments.views.reading import at
from tournaments.services import history
from tournaments.services.participants import attendance, entries, start_list
from tournaments.services.personal_data import erasure, person_search
from tournaments.services.play import draws, schedules, substitutes
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, desk_queue, player_requests, registrations, terms
from tournaments.services.state.board_outcomes import DRAW


def names(event):
    return list(event.entries.values_list("name", flat=True))


def substitute(desk, event, number, **typed):
    page = desk.get(at("desk_substitute", event))
    return desk.post(at("desk_substitute", event), {"seen": page.context["seen"], "number": number, **typed})


def own_page(client, event, tpn):
    return client.get(
        registrations.link_path(registrations.renew_link(registration_of(event, tpn))), follow=True
    )


def test_byes_and_forbidden_pairs_are_neither_shown_nor_opened(desk, make_event):
    event = make_event(players=4, format="round_robin")
    page = desk.get(at("desk_players", event)).text
    assert "half_bye" not in page
    for route in ("desk_byes", "desk_forbidden"):
        assert at(route, event) not in page
        assert "not possible in this tournament’s format" in desk.get(at(route, event), follow=True).text


def test_a_withdrawal_says_what_follows_and_can_be_taken_back(desk, make_event):
    event = play(round_robin(make_event, 6), 2)
    address = at("desk_withdrawal", event, entry(event, 1).pk)
    assert address in desk.get(at("desk_players", event)).text
    page = desk.get(address)
    for text in ("3 games become forfeits.", "played 2 of 5 games.", "leave the standings", "still rated"):
        assert text in page.text
    posted = {"do": "withdraw", "seen": page.context["effect"].digest}
    assert "who forfeits 3 games" in desk.post(address, posted, follow=True).text
    assert "Nothing needed changing" in desk.post(address, posted, follow=True).text
    page = desk.get(address)
    assert "3 forfeits are taken back." in page.text
    desk.post(address, {"do": "return", "seen": page.context["effect"].digest})
    assert results_of(event, 1) == ["draw", "draw", "playing", "playing", "playing"]


def test_adding_and_removing_after_publication_show_the_way(desk, htmx, make_event):
    event = round_robin(make_event, 5)
    assert "Give a new player the free number 6" in desk.get(at("desk_players", event)).text
    assert desk.get(at("desk_paste", event)).url == at("desk_substitute", event)
    assert "take over a number" in htmx.post(at("desk_add_player", event), {"name": "Late, Lena"}).text
    assert "to a substitute" in htmx.post(at("desk_remove_player", event, entry(event, 1).pk)).text


def test_an_entry_after_the_draw_comes_last_and_asks_for_a_new_draw(htmx, make_event):
    event = make_event(players=4, format="round_robin")
    draws.by_rating(event, by=None)
    answer = htmx.post(at("desk_add_player", event), {"name": "Late, Lena", "rating": "2700"})
    assert "must be drawn again" in answer.text and names(event)[-1] == "Late, Lena"


def test_a_substitute_from_the_clubs_list_takes_the_number(desk, make_event):
    listed = entries.add(make_event(players=0), {"name": "Late, Lena", "fide_id": 1700001}, by=None).player
    event = round_robin(make_event, 4)
    substitute(desk, event, entry(event, 2).pk, name="Late, Lena", player=listed.pk)
    assert (entry(event, 2).player, entry(event, 2).fide_id) == (listed, 1700001)


def test_a_substitute_is_refused_if_another_desk_was_first_and_what_was_typed_stays(desk, make_event):
    event = round_robin(make_event, 4)
    posted = {"seen": start_list.digest(event), "number": entry(event, 1).pk, "name": "Late, Lena"}
    substitutes.replace(entry(event, 2), {"name": "Quick, Quentin"}, by=None)
    page = desk.post(at("desk_substitute", event), posted).text
    assert "have just changed" in page and 'value="Late, Lena"' in page
    enter(event, game(event, 1, 4), DRAW)
    assert "can no longer be taken" in substitute(desk, event, entry(event, 1).pk, name="Late, Lena").text
    assert "Late, Lena" not in names(event)


def test_substitutes_keep_a_draw_that_is_not_yet_published(desk, make_event):
    event = make_event(players=3, format="round_robin")
    draws.by_rating(event, by=None)
    substitute(desk, event, entry(event, 1).pk, name="Late, Lena")
    substitute(desk, event, "free", name="Last, Lars", rating="2700")
    schedules.publish(event, by=None)
    assert names(event) == ["Late, Lena", "Player 002", "Player 003", "Last, Lars"]


def test_undoing_a_substitute_keeps_the_numbers_after_a_later_correction(make_event):
    event = make_event(players=4, format="round_robin")
    draws.as_typed(event, {each.pk: 5 - each.tpn for each in event.entries.all()}, by=None)
    schedules.publish(event, by=None)
    before = names(event)
    substitutes.replace(entry(event, 1), {"name": "Late, Lena"}, by=None)
    revision = event.revision
    entries.edit(entry(event, 3), {"rating": 1500}, by=None)
    history.undo(event, revision, by=None)
    assert names(event) == before


def test_a_waiting_registration_takes_a_leavers_number_and_undo_gives_both_back(client, desk, make_event):
    event = open_form(make_event(players=4, format="round_robin"), capacity=4)
    waiting = register(event, "Late, Lena")
    publish_schedule(event)
    assert terms.window(event) is terms.Window.CLOSED
    with pytest.raises(Refused, match="Give them a number"):
        admission.accept(waiting, by=None)
    address = own_page(client, event, 2).request["PATH_INFO"]
    client.post(address, {"do": "withdraw"})
    link = f"{at('desk_substitute', event)}?registration={waiting.pk}"
    assert link in desk.get(at("desk_registration", event)).text
    chosen = desk.get(link).context["form"]["registration"].value()
    assert "not both" in substitute(desk, event, entry(event, 2).pk, registration=chosen, name="X").text
    substitute(desk, event, entry(event, 2).pk, registration=chosen)
    assert standings(event) == {"Late, Lena": "accepted", "Player 002": "declined"}
    assert "You are not entered" in client.get(address).text and desk_queue.length(event) == 0
    undo_last(event)
    assert standings(event) == {"Late, Lena": "waiting", "Player 002": "accepted"}
    assert "My games" in client.get(address).text and desk_queue.length(event) == 1


def test_accepting_after_the_draw_is_never_done_in_bulk(desk, make_event):
    event = open_form(make_event(players=4, format="round_robin"))
    draws.by_rating(event, by=None)
    register(event, "Late, Lena")
    page = desk.get(at("desk_requests", event))
    assert "Accepting means a new draw" in page.text and not page.context["all"]


def test_an_answer_spoils_a_draw_only_if_its_page_warned_of_that(make_event):
    event = open_form(make_event(players=4, format="round_robin"), "manual")
    late = register(event, "Late, Lena")
    player_requests.withdraw(registration_of(event, 1))

    def answers():
        [place], [leaver] = desk_queue.registration_rows(event, [late]), desk_queue.rows(event)
        return (
            lambda: desk_queue.accept(late, by=None, seen=place.digest, past_capacity=False),
            lambda: desk_queue.grant(event, leaver.asked.pk, by=None, seen=leaver.digest),
        )

    unwarned = answers()
    draws.by_rating(event, by=None)
    for answer in unwarned:
        with pytest.raises(Refused, match="it would undo a newer change"):
            answer()
    assert start_list.is_confirmed(event)
    for answer in answers():
        answer()
    assert names(event) == ["Player 002", "Player 003", "Player 004", "Late, Lena"]


@pytest.mark.parametrize("name", ["Leaver, Leo", "Late, Lena"])
def test_erasure_reaches_both_names_of_a_substitution(make_event, club, name):
    event = round_robin(make_event, [{"name": "Leaver, Leo"}, {"name": "Stays, Stina"}])
    substitutes.replace(entry(event, 1), {"name": "Late, Lena"}, by=None)
    revision = event.revision
    erasure.erase(club, [hit.key for hit in person_search.search(club, name)], by=None)
    stored = repr(whole_database())
    assert [each for each in ("Leaver, Leo", "Late, Lena") if each not in stored] == [name]
    history.undo(event, revision, by=None)
    assert name not in repr(whole_database())


def test_a_players_page_has_their_next_game_and_all_the_others(client, make_event):
    event = round_robin(make_event, 5)
    event.round_dates = ["2027-03-01", "2027-03-08", "2027-03-15"]
    event.save()
    page = own_page(client, play(event, 1), 2)
    assert "Your next game: round 2" in page.text and "you have Black against Player 001" in page.text
    assert [(str(each.day), each.result) for each in page.context["games"]][:4] == [
        ("2027-03-01", "Draw"),
        ("2027-03-08", ""),
        ("2027-03-15", "Rests"),
        ("None", ""),
    ]
    assert "bye" not in page.text.lower()


def test_a_player_asks_to_withdraw_and_to_come_back(desk, make_event):
    event = open_form(round_robin(make_event, 4), capacity=3)
    registration = registration_of(event, 1)
    for ask, said, result in (
        (player_requests.withdraw, "3 games become forfeits", "forfeit_loss"),
        (player_requests.ask_to_return, "3 forfeits are taken back", "playing"),
    ):
        ask(registration)
        assert said in desk.get(at("desk_requests", event)).text
        [row] = desk_queue.rows(event)
        assert not row.lacks_place
        desk_queue.grant(event, row.asked.pk, by=None, seen=row.digest)
        assert results_of(event, 1) == [result] * 3 and not desk_queue.rows(event)
    player_requests.withdraw(registration)
    play(event, 3)
    assert desk_queue.rows(event)[0].obstacle == "No game is left to play"
    assert not attendance.has_games_ahead(entry(event, 1))
