import re

import pytest

from tests.tournaments.building import enter, open_round, pair_round, play_round
from tests.tournaments.views.reading import at, words
from tournaments.models import Membership, Role
from tournaments.services.play import unpairing
from tournaments.services.state import boards
from tournaments.services.state.board_outcomes import DRAW, FORFEITED, PLAYING, POSTPONED, WHITE_WINS


def test_an_idle_poll_is_empty_and_reads_no_boards(htmx, make_event, django_assert_max_num_queries):
    event = make_event()
    board = boards.of_round(open_round(event))[0]
    address = at("desk_changes", event, 1)
    first = htmx.get(address).json()
    with django_assert_max_num_queries(4):
        assert htmx.get(address, {"revision": first["revision"]}).status_code == 204
    enter(event, board, DRAW)
    second = htmx.get(address, {"revision": first["revision"]}).json()
    assert (second["boards"][0]["code"], second["layout"]) == (DRAW.code, first["layout"])


def test_a_poll_tells_of_an_unpaired_round_and_shows_no_draft(htmx, make_event):
    event = make_event()
    unpairing.unpair(open_round(event), by=None)
    pair_round(event)
    assert set(htmx.get(at("desk_changes", event, 1)).json()) == {"revision", "gone"}


@pytest.mark.parametrize(
    ("field", "value"),
    [("until", "31 Feb"), ("token", "a\0b"), ("shown", ""), ("shown_until", "soon"), ("amended", "-1")],
)
def test_a_damaged_result_is_refused_with_a_reason(htmx, make_event, field, value):
    event = make_event()
    board = boards.of_round(open_round(event))[0]
    typed = {"result": POSTPONED.code, "shown": PLAYING.code, field: value}
    answer = htmx.post(at("desk_result", event, board.id), typed).json()
    assert answer["refusal"] and answer["board"]["code"] == PLAYING.code


def test_a_postponed_game_shows_its_day_and_holds_back_what_is_final(desk, make_event):
    event = make_event(players=2, rounds=1)
    board = boards.of_round(open_round(event))[0]
    typed = {"result": POSTPONED.code, "shown": PLAYING.code, "until": "2027-01-31"}
    desk.post(at("desk_result", event, board.id), typed)
    assert "Postponed 31 Jan 2027" in words(desk.get(at("round", event, 1)))
    table = words(desk.get(at("standings", event)))
    assert "Provisional: 1 game" in table and "Final standings" not in table
    assert "interim" in desk.get(at("desk_download", event, "trf26"))["Content-Disposition"]
    enter(event, boards.board(event, board.id), DRAW)
    assert "Final standings" in words(desk.get(at("standings", event)))


def test_a_late_correction_is_previewed_made_and_shown(desk, make_event):
    event = make_event()
    board = boards.of_round(play_round(event, WHITE_WINS))[0]
    play_round(event)
    address, typed = at("desk_correct", event, board.id), {"result": DRAW.code, "swap": "no"}
    preview = desk.get(address, typed)
    assert "Round 2 is over, so a correction counts for rating only" in words(preview)
    confirming = preview.text.partition('id="preview"')[2]
    assert 'type="text" name="reason"' in confirming and 'name="result" value="draw:draw"' in confirming
    assert "changed since the preview" in words(desk.post(address, typed))
    after = desk.post(address, typed | {"seen": preview.context["correction"].digest}, follow=True)
    assert "For rating: ½-½" in words(after) and 'class="outcomes"' not in after.text
    report = desk.get(at("desk_download", event, "trf26")).text
    comments = " ".join(line[4:] for line in report.splitlines() if line.startswith("###"))
    assert "corrected to Player 001" in comments


def test_a_results_helper_is_offered_nothing_that_they_may_not_do(client, outsider, make_event):
    event = make_event(played=2)
    Membership.objects.create(club=event.club, user=outsider, role=Role.RESULTS, tournament=event)
    client.force_login(outsider)
    page = client.get(at("desk_round", event, 1)).text
    assert "Player 001" in page and not any(part in page for part in ("/correct/", "/why-not/", "/log/"))
    event.rounds.update(origin="imported", engine_version="1")
    archive = client.get(at("desk_rounds", event)).text
    links = set(re.findall(r'href="([^"#?]*/desk/[^"#?]*)', archive))
    assert at("desk_round", event, 1) in links and "Search log" not in archive
    assert [link for link in links if client.get(link, follow=True).status_code != 200] == []


@pytest.mark.parametrize("slip", ["", "yes"])
def test_a_result_counts_only_for_the_players_that_it_was_typed_for(htmx, make_event, slip):
    """A restored backup can give a board's id to another game."""
    event = make_event()
    board, other = boards.of_round(open_round(event))[:2]
    typed = {"result": DRAW.code, "shown": PLAYING.code, "players": f"{other.white.pk}:{other.black.pk}"}
    answer = htmx.post(at("desk_result", event, board.id), typed | {"slip": slip})
    assert "This board no longer exists" in answer.text
    assert boards.board(event, board.id).outcome == PLAYING


def save(htmx, event, board, outcome, shown=PLAYING):
    return htmx.post(at("desk_result", event, board.id), {"result": outcome.code, "shown": shown.code}).json()


def test_a_saves_answer_has_all_that_changed_in_the_bar(htmx, make_event):
    event = make_event()
    mine, others, *_rest = boards.of_round(open_round(event))
    enter(event, others, DRAW)
    before = htmx.get(at("desk_next", event))
    answer = save(htmx, event, mine, WHITE_WINS)
    after, change = htmx.get(at("desk_next", event)), answer["only_change"]
    assert before["Burstein-Stamp"].startswith(f"{change['since']}-")
    stamp = before["Burstein-Stamp"].replace(str(change["since"]), str(answer["revision"]))
    bar = re.sub(f'(?<=data-in-play="{change["round"]}">)[^<]*', change["note"], before.text)
    assert (stamp, bar) == (after["Burstein-Stamp"], after.text)
    assert before.text != after.text


def test_a_save_that_changes_more_than_its_board_leaves_the_page_to_ask(htmx, make_event):
    event = make_event()
    first, *others = boards.of_round(open_round(event))
    forfeit = FORFEITED[0]
    assert save(htmx, event, first, forfeit)["only_change"] is None
    assert save(htmx, event, first, WHITE_WINS)["only_change"] is None  # refused
    assert save(htmx, event, first, DRAW, shown=forfeit)["only_change"] is None
    *ordinary, closing = (save(htmx, event, board, DRAW)["only_change"] for board in others)
    assert all(ordinary)
    assert closing is None
    assert save(htmx, event, first, PLAYING, shown=DRAW)["only_change"] is None  # reopens the round
