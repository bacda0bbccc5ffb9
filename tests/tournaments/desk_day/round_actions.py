"""Pairing, results, corrections, the settings and going back."""

import json
from decimal import Decimal

from tests.tournaments.desk_day import pages, player_actions
from tests.tournaments.desk_day.action import Action
from tests.tournaments.desk_day.facts import BOOKED, label_of
from tournaments.services import history
from tournaments.services.participants import start_list
from tournaments.services.play import corrections, hand_pairing, unpairing
from tournaments.services.refusals import Refused
from tournaments.services.state import board_outcomes

ENTERABLE = sorted(board_outcomes.ENTERABLE, key=lambda outcome: outcome.code)


def take_the_next_step(day):
    """As the bar has it. A round's results go in at once."""
    facts = day.facts
    number = facts.coming
    said, bar = day.read_next_step(number)
    if facts.in_play(facts.published):
        day.finish_round()
    elif "is left for round" in said and facts.missing():
        return player_actions.check_in_everyone(day, "mark")
    elif "Choose the initial colour" in said:
        return _set({"initial_colour": "w"})
    elif said.startswith("Check the start list"):
        return _at_once(Action("desk_start_list", (), {"seen": start_list.digest(day.event)}))
    elif said.startswith("Pair round") and "is left for round" not in said:
        return _at_once(Action("desk_pair", (number,), pages.hidden_fields(bar)))
    elif said.startswith("Publish round"):
        data = pages.hidden_fields(bar) | {"seen": day.event.rounds.get(number=number).boards_version}
        return Action("desk_publish", (number,), data, lambda a: a.published >= number)
    return None


def _at_once(action):
    action.may_wait = False
    return action


def _game(day, rounds):
    games = [game for number in rounds for game in day.facts.games(number).values()]
    return day.chance.choice(games) if games else (None, None)


def enter_a_result(day):
    white, black = _game(day, list(day.facts.rounds)[-2:])
    if white is None:
        return None
    shown = f"{white.result}:{black.result}{'' if white.rated else ':unrated'}"
    is_slip = day.chance.random() < 0.25
    outcome = day.chance.choice(
        [*(board_outcomes.USUAL if is_slip else ENTERABLE), *board_outcomes.FORFEITED]
    )
    sides, number, board = (outcome.white, outcome.black), white.round_number, white.board
    data = {"result": outcome.code, "shown": shown, "slip": "yes" * is_slip}
    action = Action("desk_result", (white.id,), data, in_place=True)
    action.wish = lambda a: (
        a.result(number, a.game(white.id)[0].board) == label_of(*sides, rated=outcome.rated)
    )
    return action.on(record=white.id, round=number, board=board, sides=sides, rated=outcome.rated)


def correct_a_result(day):
    white, black = _game(day, day.facts.rounds)
    if white is None:
        return None
    outcome, swaps = day.chance.choice(board_outcomes.FINAL), day.chance.random() < 0.4
    try:
        seen = corrections.preview(day.event, white.id, outcome, swap=swaps).digest
    except Refused:
        seen = ""
    (first, one), (second, other) = ((white, outcome.white), (black, outcome.black))[:: -1 if swaps else 1]
    number = white.round_number

    def wish(a):
        names = [a.entries[seat.entry_id].name for seat in (first, second)]
        game = f"{names[0]} {label_of(one, other, rated=outcome.rated)} {names[1]}"
        return a.as_reported(number, a.records[white.entry_id, number].board) == game

    data = {"result": outcome.code, "swap": "yes" if swaps else "no", "seen": seen}
    return Action("desk_correct", (white.id,), data, wish).on(record=white.id, round=number)


def change_by_hand(day):
    """Two players change places, or the players of a board get byes. What the review says of that is checked."""
    facts = day.facts
    number = max(facts.rounds, default=0)
    try:
        replacing = hand_pairing.position(day.event, number).digest if number else None
    except Refused:
        replacing = None
    boards, byes = facts.seating(number)
    if not replacing or not boards:
        return None
    if len(boards) > 1 and day.chance.random() < 0.3:
        byes |= dict.fromkeys(boards.pop(day.chance.choice(list(boards))), day.chance.choice(BOOKED))
    else:
        one, other = day.entry(lambda e: facts.entries[e].fixed_table, 0.5), day.entry()
        swapped = {one: other, other: one}
        boards = {board: tuple(swapped.get(e, e) for e in pair) for board, pair in boards.items()}
        byes = {swapped.get(e, e): kind for e, kind in byes.items()}
    seating = {"boards": [[board, *pair] for board, pair in boards.items()], "byes": list(byes.items())}
    data = {"seating": json.dumps(seating), "replacing": replacing, "reason": "Asked"}
    review = day.post("desk_by_hand", number, data=data, in_place=True)
    _check_review(facts, number, boards, byes, review.text)
    data["reviewed"] = "".join(pages.values_of("reviewed", review))

    def wish(a):
        return (set(a.seating(number)[0].values()), a.seating(number)[1]) == (set(boards.values()), byes)

    return _at_once(Action("desk_by_hand", (number,), data, wish, in_place=True).on(round=number))


def _check_review(facts, number, boards, byes, review):
    pairs = set(map(frozenset, boards.values()))
    played = [seats for board, seats in facts.games(number).items() if board not in facts.in_play(number)]
    loses = any(frozenset(seat.entry_id for seat in seats) not in pairs for seats in played)
    assert ("Results that will be lost" in review) == loses
    new = [(entry, kind) for entry, kind in byes.items() if facts.held(entry, number) != kind]
    if not all(facts.policy_allows(entry, number, kind) for entry, kind in new):
        assert "Rules that this breaks" in review


def take_the_round_back(day):
    if not day.facts.rounds:
        return None
    round = day.event.rounds.get(number=max(day.facts.rounds))
    route, seen = (
        ("desk_discard", round.boards_version)
        if round.is_draft
        else ("desk_unpair", unpairing.loss(round).digest)
    )
    return Action(route, (round.number,), {"seen": seen}, lambda a: round.number not in a.rounds).on(
        round=round.number
    )


def change_a_setting(day):
    choices = [{"place": "Visby"}, {"allocated_bye_points": Decimal("0.5")}]
    return _set(day.chance.choice(choices + [{"planned_rounds": 4}] * (not day.facts.rounds)))


def _set(changes):
    return _at_once(
        Action("desk_settings", (), changes, lambda a: player_actions.has(a.settings, changes), True)
    )


def end_or_resume(day):
    if day.facts.settings.final_round:
        return Action("desk_resume", (), {}, lambda a: a.settings.final_round is None)
    number = day.facts.published
    return Action("desk_finish", (), {"seen": number}, lambda a: a.last_round == number)


def undo(day):
    def standing():
        return [entry for entry in history.not_undone(day.event.history.all()) if entry.changes]

    if not (recent := [entry for entry in standing()[:10] if entry.revision > day.first_revision]):
        return None
    target = day.chance.choice(recent)

    def later():
        return list(map(str, day.event.history.filter(revision__gt=target.revision)))

    action = Action("desk_undo", (target.revision,))
    return _at_once(action.on(summary=str(target), later=later, target=target, is_latest=target == recent[0]))


def restore(day):
    points = list(day.event.history.filter(is_restore_point=True, revision__in=day.found_by))
    if not points:
        return None
    point = day.chance.choice(points)
    data, found = {"seen": day.facts.revision}, day.found_by[point.revision]
    return _at_once(
        Action("desk_restore", (point.revision,), data, lambda a: a.contents == found).on(summary=str(point))
    )


WEIGHTS = {
    take_the_next_step: 26,
    enter_a_result: 6,
    correct_a_result: 3,
    change_by_hand: 6,
    take_the_round_back: 2,
    change_a_setting: 1,
    end_or_resume: 1,
    undo: 9,
    restore: 2,
}
