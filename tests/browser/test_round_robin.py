"""A round robin as an organiser runs it, from the new tournament to the final standings and the TRF."""

import random
import re
from itertools import combinations, permutations

from playwright.sync_api import expect

from tests.browser.round_robin_standings import standings
from tests.browser.square_desk import SquareDesk
from tests.tournaments.printing.reading import lines
from tests.trf_io.gacrux_programs import gacrux_pairs, gacrux_standings, gacrux_tournament

# In the order of their ratings, with the numbers that they drew in the hall.
NUMBERS = {
    "Okafor, Daniel": 7,
    "Lindqvist, Maja": 2,
    "Aydın, Selin": 9,
    "Berg, Åsa": 1,
    "Соколов, Илья": 5,
    "Novak, Petra": 8,
    "Haddad, Karim": 3,
    "Reed, Tom": 4,
    "Tanaka, Ren": 6,
}
LEAVER, ROUNDS = "Reed, Tom", 18
# By the key for White's result: both scores, and the key for Black's result.
WORTH = {"1": (1, 0), "5": (0.5, 0.5), "0": (0, 1), "+": (1, 0), "-": (0, 1)}
FOR_BLACK = dict(zip("150+-", "051-+", strict=True))


def test_nine_players_meet_twice_with_games_out_of_turn_a_postponement_and_a_withdrawal(
    organiser, new_page, tmp_path
):
    page, square, visitor = organiser.page, SquareDesk(organiser.page), new_page()
    create_and_draw(organiser)
    visitor.goto(organiser.public_path + "schedule/")
    schedule = schedule_on(visitor)
    assert len(schedule) == ROUNDS

    # With this seed, direct encounter, wins and Sonneborn-Berger each decide a place.
    chance, leaver = random.Random(20), NUMBERS[LEAVER]
    keys = {game: chance.choice("150") for game in permutations(range(1, 10), 2)} | {(2, 9): "+"}
    to_play = [game for games in schedule.values() for game in games]
    assert sorted(to_play) == sorted(keys)

    def type_round(number, postponing=None):
        expect(page.get_by_role("heading", level=2)).to_contain_text(f"Round {number}")
        games = [game for game in schedule[number] if game in to_play]
        page.keyboard.type("".join("p" if game == postponing else keys[game] for game in games))
        to_play[:] = [game for game in to_play if game not in games or game == postponing]
        expect(page.locator("#playing-count")).to_have_text("0")
        expect(page.locator("tr.sending")).to_have_count(0)

    def type_in_square(games):
        """Every other result goes in from Black's row."""
        for place, (white, black) in enumerate(games):
            key = keys[white, black]
            square.type(*((black, white, FOR_BLACK[key]) if place % 2 else (white, black, key)))
            to_play.remove((white, black))
        square.all_saved()

    # Out of turn: a game of round 7 on the square table, and all of the last round on its page.
    organiser.tab("Cross table")
    type_in_square(schedule[7][:1])
    expect(square.chosen_game).to_contain_text("Round 7, board 1", use_inner_text=True)
    organiser.tab("Rounds")
    organiser.follow(f"Round {ROUNDS}")
    type_round(ROUNDS)

    organiser.tab("Round 1")
    type_round(1)
    page.keyboard.press("n")
    postponed = schedule[2][0]
    type_round(2, postponing=postponed)
    page.keyboard.press("n")
    type_round(3)
    visitor.reload()
    expect(visitor.locator("#round-2 tbody tr").first).to_contain_text("Postponed")
    expect(visitor.locator("#round-4")).to_contain_text("Current round")

    organiser.tab("Players")
    organiser.follow(f"Withdraw {LEAVER}")
    forfeited = [game for game in to_play if leaver in game]
    expect(page.locator("main")).to_contain_text("12 games become forfeits. They have played 4 of 16 games.")
    with page.expect_navigation():
        organiser.press("Withdraw")
    keys |= {game: "-" if game[0] == leaver else "+" for game in forfeited}
    to_play[:] = [game for game in to_play if game not in forfeited]

    # The postponed game comes last, with its return game, since the search leads to a pair's first open game.
    organiser.tab("Cross table")
    type_in_square([game for game in to_play if set(game) != set(postponed)])
    visitor.goto(organiser.public_path + "standings/")
    expect(visitor.get_by_role("heading", name="Standings so far")).to_be_visible()
    type_in_square([postponed, postponed[::-1]])

    visitor.reload()
    expect(visitor.get_by_role("heading", name="Final standings")).to_be_visible()
    expect(visitor.locator(".standings thead th")).to_contain_text(["Pts", "DE", "WIN", "SB", "KS"])
    *ranked, last = rows_of(visitor.locator(".standings tbody tr"))
    expected = standings(scores_among([number for number in NUMBERS.values() if number != leaver], keys))
    shown = [(NUMBERS[row[1]], tuple(map(as_number, (row[0], *row[-5:])))) for row in ranked]
    assert shown == sorted(expected.items(), key=lambda item: item[1])
    assert (last[0], last[1], last[-1]) == ("–", f"{LEAVER} Withdrawn", "Not ranked")
    assert {2, 3, 4} <= deciding_columns(expected.values())

    organiser.tab("Report")
    with page.expect_download() as download:
        organiser.follow("Download TRF-2026")
    check_with_gacrux(download.value.path().read_bytes().decode(), schedule, keys, tmp_path)


def test_twenty_players_are_drawn_published_and_printed_in_four_clicks(organiser):
    page = organiser.page
    organiser.start_with_entries(20, format="round_robin")
    clicks = organiser.record_clicks()

    organiser.follow("Draw the numbers")
    organiser.press("Draw by lot")
    organiser.press("Publish the schedule")
    printing = page.get_by_role("link", name="Print the schedule")
    expect(printing).to_be_in_viewport()
    with page.context.expect_event("response", lambda response: response.url.endswith(".pdf")) as pack:
        printing.click()
    assert (pack.value.status, pack.value.headers["content-type"]) == (200, "application/pdf")
    assert len(clicks) == 4

    names = [row[1] for row in organiser.table(".drawn")]
    paper = "\n".join(lines(page.request.get(pack.value.url).body()))
    assert set(re.findall(r"Round (\d+)", paper)) == {str(number) for number in range(1, 20)}
    games = re.findall(r"(Player [A-T])\b.*(Player [A-T])\b", paper)
    assert sorted(map(sorted, games)) == sorted(map(sorted, combinations(names, 2)))
    assert games[0] == (names[0], names[19])
    assert page.request.get(f"{organiser.public_path}rounds/19/").ok


def create_and_draw(organiser):
    page = organiser.page
    page.goto("/clubs/")
    organiser.follow("New tournament")
    organiser.fill("Name", "Club Championship")
    page.get_by_role("radio", name="Round robin").check()
    expect(page.get_by_label("Rounds", exact=True)).to_be_hidden()
    page.get_by_label("How often everyone meets").select_option("Twice")
    organiser.send_new_tournament()
    organiser.paste("\n".join(f'"{name}", {2400 - 50 * place}' for place, name in enumerate(NUMBERS)))

    organiser.follow("Draw the numbers")
    organiser.press("Type in the numbers")
    for name, number in (NUMBERS | {LEAVER: 44}).items():
        organiser.fill(f"Number of {name}", str(number))
    page.keyboard.press("Enter")
    mistyped = page.get_by_label(f"Number of {LEAVER}")
    expect(mistyped).to_be_focused()
    expect(mistyped).to_have_accessible_description("Give a number from 1 to 9.")
    mistyped.fill(str(NUMBERS[LEAVER]))
    page.keyboard.press("Enter")
    organiser.press("Publish the schedule")
    expect(page.get_by_role("heading", name="The schedule is published")).to_be_visible()


def rows_of(rows):
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))")


def schedule_on(page):
    """Each round's games, as the numbers of White and Black."""
    rounds = page.locator(".schedule tbody").evaluate_all(
        """rounds => rounds.map(round => [...round.querySelectorAll("tr:not(.bye)")].map(
            row => [...row.querySelectorAll(".name")].map(cell => cell.textContent.trim())))"""
    )
    return {
        number: [(NUMBERS[white], NUMBERS[black]) for white, black in games]
        for number, games in enumerate(rounds, 1)
    }


def scores_among(players, keys):
    return {
        one: {
            other: [WORTH[keys[one, other]][0], WORTH[keys[other, one]][1]]
            for other in players
            if other != one
        }
        for one in players
    }


def as_number(text):
    return float(text.replace("½", ".5"))


def deciding_columns(rows):
    """For each pair of players, the first column after the rank in which they differ."""
    return {
        next(column for column in range(1, 6) if one[column] != other[column])
        for one, other in combinations(rows, 2)
    }


def check_with_gacrux(text, schedule, keys, folder):
    """Gacrux has no withdrawal rule, so its points count the games against the leaver, as the file's do."""
    assert "192 FIDE_DOUBLEROUNDROBIN" in text.splitlines()
    report = gacrux_tournament(text)
    assert {
        (game["round"], game["white"]["cid"], game["black"]["cid"], game["played"])
        for game in report["gameList"]
        if game["black"]
    } == {(number, *game, keys[game] in "150") for number, games in schedule.items() for game in games}
    for number, games in schedule.items():
        _rest, *paired = gacrux_pairs(text, folder, ("-n", str(number), "-m", "berger-fide-double"))
        assert paired == games, number
    points = {one: sum(map(sum, games.values())) for one, games in scores_among(range(1, 10), keys).items()}
    theirs = gacrux_standings(text, folder, ROUNDS, [], options=("-p",))
    assert {number: float(values[0]) for number, (_rank, values) in theirs.items()} == points
    assert {player["cid"]: player["gamePoints"] for player in report["competitors"]} == points
