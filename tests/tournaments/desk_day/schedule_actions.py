"""What the desk does in a round robin. Each form is read from its page, and what that page says is checked."""

import json
import re
from collections import Counter
from types import SimpleNamespace

from tests.tournaments.desk_day import all_play_all, pages, player_actions, round_actions
from tests.tournaments.desk_day.action import Action
from tests.tournaments.desk_day.facts import OPEN, SIGNS
from tests.tournaments.desk_day.player_actions import has, someone, typed
from tests.tournaments.views.reading import words
from tournaments.services.state import board_outcomes

DAYS = ("", "2091-01-05", "2091-02-16")  # to which a game is postponed


def take_the_next_step(day):
    """As the bar has it. A round's results go in at once."""
    said, _bar = day.read_next_step(day.facts.current or 1)
    if day.facts.current:
        day.finish_round()
    elif "Withdrawn or not checked in" in said:
        if day.facts.missing() and (len(day.facts.due()) < 3 or day.chance.random() < 0.5):
            return player_actions.check_in_everyone(day, "mark")
        return remove_the_absent(day)
    elif said.startswith("Draw the numbers"):
        return draw(day)
    elif said.startswith("Publish the schedule"):
        return publish(day)
    return None


def publish(day):
    if day.facts.rounds or not all_play_all.is_drawn(day.facts) or all_play_all.absent(day.facts):
        return None
    seen = pages.form_fields(day.get("desk_draw"), "draw/publish/")
    return Action("desk_publish_schedule", (), seen, lambda a: a.is_scheduled)


def remove_the_absent(day):
    absent, page = all_play_all.absent(day.facts), day.get("desk_draw")
    seen = [value for value in pages.values_of("seen", page) if value.isdigit()]
    assert set(map(int, seen)) == absent
    action = Action("desk_remove_absent", (), {"seen": seen}, lambda a: not absent & a.entries.keys())
    action.is_batch = True
    return action if len(day.facts.due()) >= 2 else None


def draw(day):
    """In one of the four ways. Typed numbers have a mistake now and then."""
    if day.facts.rounds:
        return None
    chance, field = day.chance, list(day.facts.entries)
    way = chance.choice(("lot", "rating", "typed", *["restricted"] * (3 if len(field) >= 9 else 1)))
    data, numbers = pages.form_fields(day.get("desk_draw"), "draw/") | {"way": way}, {}
    if way == "typed":
        numbers = dict(zip(chance.sample(field, len(field)), range(1, len(field) + 1), strict=True))
        if chance.random() < 0.25:
            numbers[chance.choice(field)] = chance.randint(1, len(field) + 1)
        data |= {f"number_{entry}": number for entry, number in numbers.items()}
    return Action("desk_draw", (), data, all_play_all.is_drawn).on(numbers=numbers)


def take_the_schedule_back(day):
    if not day.facts.rounds:
        return None
    page = day.get("desk_take_back_schedule")
    results = Counter(white.result for n in day.facts.rounds for white, _ in day.facts.games(n).values())
    decided = results.total() - sum(results[each] for each in OPEN)
    assert pages.count_in(r"(\d+) results? will be lost", page) == decided
    assert pages.count_in(r"(\d+) postponement", page) == results["postponed"]
    seen = pages.form_fields(page, "")
    return Action("desk_take_back_schedule", (), seen, lambda a: not a.rounds and not a.records)


def enter_on_a_rounds_page(day):
    if not day.facts.rounds:
        return None
    number = day.chance.choice(list(day.facts.rounds))
    return _enter(day, day.get("desk_round", number), [number])


def enter_on_the_square_table(day):
    if not day.facts.rounds:
        return None
    page = day.get("desk_square")
    _check_square_table(day.facts, page.text)
    return _enter(day, page, day.facts.rounds)


def _enter(day, page, rounds):
    """Enter, clear or postpone one of the page's games, as its script would."""
    facts, chance, shown = day.facts, day.chance, pages.boards_in(page)
    games = {white.id: white for number in rounds for white, _black in facts.games(number).values()}
    assert shown.keys() == games.keys()
    if not games:
        return None
    # Two desks, and a result and a withdrawal, should often meet at one game.
    apt = [g for g in games.values() if g.result != "playing" or g.id in day.records_in_open_pages()]
    white = chance.choice(apt if apt and chance.random() < 0.5 else list(games.values()))
    unplayed = [board_outcomes.PLAYING, board_outcomes.POSTPONED]
    outcome = chance.choice(chance.choice((board_outcomes.USUAL, unplayed, round_actions.ENTERABLE)))
    board, sides = shown[white.id], (outcome.white, outcome.black)
    data = {"result": outcome.code, "until": chance.choice(DAYS), "players": board["players"]}
    data |= {"shown": board["code"], "shown_until": board["until"]}

    def wish(a):
        own, other = a.game(white.id)
        has_the_day = own.result != "postponed" or data["until"] in ("", str(own.postponed_until))
        return (own.result, other.result, own.rated) == (*sides, outcome.rated) and has_the_day

    action = Action("desk_result", (white.id,), data, wish, in_place=True)
    return action.on(record=white.id, round=white.round_number, board=white.board, sides=sides)


def _check_square_table(facts, page):
    scores = all_play_all.scores(facts)
    rows = re.findall(r'<tr data-entry="(\d+)"(.*?)data-points>(.*?)</td>', page, re.DOTALL)
    assert [facts.entries[int(entry)].tpn for entry, *_rest in rows] == list(range(1, len(facts.entries) + 1))
    for entry, cells, points in ((int(entry), *rest) for entry, *rest in rows):
        seats = all_play_all.seats(facts, entry)
        seats.sort(key=lambda seat: (facts.entries[seat.opponent_id].tpn, seat.round_number))
        signs = re.findall(r"<button data-game.*?>(.*?)</button>", cells)
        for seat, sign in zip(seats, signs, strict=True):
            assert sign == SIGNS[seat.result] if seat.result in SIGNS else sign not in SIGNS.values()
        assert float(points.replace("½", ".5")) == scores[entry][0] if entry in scores else points == "–"


def change_by_hand(day):
    """Two players change places, a board's colours are reversed, a board goes, or two who rest get one."""
    facts, chance = day.facts, day.chance
    if not facts.rounds:
        return None
    number = chance.choice(list(facts.rounds))
    before = facts.seating(number)[0]
    boards, way = dict(before), chance.random()
    resting = [entry for entry in facts.entries if not facts.is_paired(entry, number)]
    if len(resting) > 1 and way < 0.6:
        boards[max(boards, default=0) + 1] = tuple(chance.sample(resting, 2))
    elif len(boards) > 1 and way < 0.2:
        del boards[chance.choice(list(boards))]
    else:
        one = day.entry(lambda e: facts.entries[e].withdrawn_from or facts.entries[e].fixed_table, 0.5)
        opponent = getattr(facts.records.get((one, number)), "opponent_id", None)
        other = opponent if opponent and way > 0.75 else day.entry()
        swapped = {one: other, other: one}
        boards = {board: tuple(swapped.get(e, e) for e in pair) for board, pair in boards.items()}
    seating = {"boards": [[board, *pair] for board, pair in boards.items()], "byes": []}
    [replacing] = pages.values_of("replacing", day.get("desk_by_hand", number))
    data = {"seating": json.dumps(seating), "replacing": replacing, "reason": "Asked"}
    review = day.post("desk_by_hand", number, data=data, in_place=True)
    _check_review(facts, number, boards, review.text)
    data["reviewed"] = "".join(pages.values_of("reviewed", review))

    def wish(a):
        return set(a.seating(number)[0].values()) == set(boards.values())

    return Action("desk_by_hand", (number,), data, wish, in_place=True).on(round=number)


def _check_review(facts, number, boards, review):
    old, new = (set(map(frozenset, each.values())) for each in (facts.seating(number)[0], boards))
    results = {facts.held(entry, number) for pair in old - new for entry in pair}
    assert ("Results that will be lost" in review) == bool(results - {"playing"})
    meetings, cycles = all_play_all.meetings(facts), facts.settings.cycles
    if any(meetings[pair] == cycles for pair in old ^ new):
        assert "Faults that this adds to the schedule" in review
    if any(meetings[pair] + (1 if pair in new else -1) == cycles for pair in old ^ new):
        assert "Faults that this puts right" in review


def withdraw_or_bring_back(day):
    facts = day.facts
    entry = day.entry(lambda e: facts.entries[e].withdrawn_from, 0.35)
    leaves, page = not facts.entries[entry].withdrawn_from, day.get("desk_withdrawal", entry)
    if facts.rounds:
        _check_effect(facts, entry, leaves, page)
    [do] = pages.values_of("do", page)
    action = Action("desk_withdrawal", (entry,), pages.form_fields(page, "") | {"do": do})
    action.wish = lambda a: bool(a.entries[entry].withdrawn_from) == leaves
    return action.on(entry=entry)


def _check_effect(facts, entry, leaves, page):
    said = words(page.text)
    changing = pages.count_in(r"(\d+) (?:games? becomes?|forfeits? \w+ taken back)", page)
    assert changing == len(all_play_all.at_stake(facts, entry))
    is_early = facts.settings.drops_early_leavers and all_play_all.has_played_under_half(facts, entry)
    assert ("leave the standings" in said or "count in the standings again" in said) == is_early
    if leaves:
        played, games = all_play_all.played(facts, entry), all_play_all.games_each(facts)
        assert f"They have played {played} of {games} game" in said


def substitute(day):
    """Someone who is typed in or has registered takes a player's number, or the free one."""
    facts, chance = day.facts, day.chance
    if not all_play_all.is_drawn(facts):
        return None
    page = day.get("desk_substitute")
    numbers, registrations = pages.choices_of("number", page), pages.choices_of("registration", page)
    offered = {str(entry) for entry in facts.entries if not all_play_all.played(facts, entry)}
    assert set(numbers) == offered | ({"free"} if all_play_all.free_number(facts) else set())
    if not numbers:
        return None
    apt = [n for n in numbers if n == "free" or facts.entries[int(n)].withdrawn_from]
    number = chance.choice(apt if apt and chance.random() < 0.6 else numbers)
    data, registration = pages.form_fields(page, "") | {"number": number}, None
    if registrations and chance.random() < 0.6:
        data["registration"] = chance.choice(registrations)
        registration = int(data["registration"].partition(":")[0])
        person = {name: getattr(facts.registrations[registration], name) for name in someone(chance)}
    else:
        person = someone(chance)
        data |= typed(person)

    def wish(a):
        [new] = (entry for entry in a.entries.values() if has(entry, person))
        return registration is None or a.entry_of(registration) == new

    leaver = None if number == "free" else int(number)
    return Action("desk_substitute", (), data, wish).on(
        leaver=leaver, registered=registration, person=SimpleNamespace(id=None, **person)
    )


def change_a_setting(day):
    now = day.facts.settings
    choices = [{"drops_early_leavers": not now.drops_early_leavers}, {"swaps_rounds": not now.swaps_rounds}]
    choices.append({"cycles": day.chance.randint(1, 3 if len(day.facts.entries) < 6 else 2)})
    changes = day.chance.choice(choices[:1] * 4 * bool(day.facts.rounds) + choices)
    return Action("desk_settings", (), changes, lambda a: has(a.settings, changes), True)


def change_the_format(day):
    was = day.facts.settings.format
    if day.facts.rounds and day.chance.random() < 0.8:
        return None
    changes = {"format": "round_robin" if was == "swiss" else "swiss"}
    data = changes | {"seen": json.dumps({"format": was})}
    return Action("desk_settings", (), data, lambda a: has(a.settings, changes), True)


WEIGHTS = {
    take_the_next_step: 14,
    draw: 8,
    publish: 14,
    take_the_schedule_back: 2,
    enter_on_a_rounds_page: 7,
    enter_on_the_square_table: 7,
    change_by_hand: 6,
    withdraw_or_bring_back: 10,
    substitute: 6,
    change_a_setting: 2,
    change_the_format: 1,
}
