"""In round 1 of eight players the boards are 1-5, 6-2, 3-7 and 8-4; of seven, 1-4, 5-2 and 3-6."""

import pytest

from pairing import Result
from pairing._hand_pairing import proposal
from tests.tournaments.building import (
    enter,
    entry,
    finish_round,
    open_round,
    pair_round,
    play_round,
    queue_round,
    run_job,
)
from tests.tournaments.by_hand import Edit
from tests.tournaments.test_races import at_once
from tournaments.exports.trf import export
from tournaments.formats import format_of
from tournaments.jobs import pairing_queue
from tournaments.models import Tournament
from tournaments.services import history
from tournaments.services.next_step import next_step
from tournaments.services.participants import attendance, entries, forbidden_groups, start_list
from tournaments.services.play import corrections, hand_pairing, rounds, unpairing
from tournaments.services.play.pairing_readiness import Step
from tournaments.services.refusals import Locked, Refused
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.snapshots import SnapshotKind, snapshot
from tournaments.services.tournament import settings
from trf_io import read_trf


def seats(round):
    return {board.number: (board.white.tpn, board.black.tpn) for board in boards.sheet(round).boards}


def comments(event, version="trf26", **options):
    lines = export(event, version, **options).content.decode("ascii").splitlines()
    return [line.removeprefix("### ") for line in lines if line.startswith("###")]


def test_swapped_colours_in_a_draft_are_warned_of_recorded_and_published(make_event, owner):
    event = make_event()
    pair_round(event)
    edit = Edit(event, 1, {1: (5, 1)})
    assert edit.review.breaches == ["Player 001 is due White against Player 005 (5.2.5)."]
    assert edit.review.departures.engine == ["Player 001 against Player 005"]
    assert edit.review.departures.hand == ["Player 005 against Player 001"]
    draft = edit.save("The clocks are fixed", by=owner)
    assert comments(event) == []
    rounds.publish(draft, by=owner)
    assert (seats(draft)[1], draft.origin, draft.hand_edits[0]["by"]) == ((5, 1), "edited", "Olga Owner")
    assert comments(event) == [
        "Round 1, paired by hand. Reason: The clocks are fixed",
        "Round 1: Board 1, colours swapped: Player 005 against Player 001.",
        "Round 1, against the rules: Player 001 is due White against Player 005 (5.2.5).",
    ]


def test_only_the_results_of_parted_players_are_lost(make_event):
    event = make_event()
    round = finish_round(open_round(event), *[board_outcomes.WHITE_WINS] * 4)
    before = boards.sheet(round).boards
    edit = Edit(event, 1, {1: (1, 2), 2: (6, 5), 3: (7, 3)})
    assert edit.review.lost_results == [
        "Board 1, Player 001 against Player 005: 1-0",
        "Board 2, Player 006 against Player 002: 1-0",
    ]
    after = boards.sheet(edit.save())
    assert [board.outcome.label for board in after.boards] == ["", "", "0-1", "1-0"]
    assert (after.round.state, after.boards[3].id) == ("published", before[3].id)
    with pytest.raises(Refused, match="no longer"):
        enter(event, before[2], board_outcomes.DRAW)


def test_a_moved_bye_bars_its_new_holder_and_frees_the_old(make_event):
    event = make_event(players=7)
    open_round(event)
    finish_round(Edit(event, 1, {3: (3, 7)}, {6: Result.ALLOCATED_BYE}).save())
    draft = pair_round(event)
    holder = boards.sheet(draft).sitting_out[0].entry.tpn

    def barred(tpn):
        swapped = {n: tuple({tpn: holder}.get(t, t) for t in pair) for n, pair in seats(draft).items()}
        return any("C2" in b for b in Edit(event, 2, swapped, {tpn: Result.ALLOCATED_BYE}).review.breaches)

    assert (barred(6), barred(7)) == (True, False)


def test_two_latecomers_get_a_board_in_place_of_their_missed_round(make_event, owner):
    event = make_event()
    open_round(event)
    for name in ("Late A", "Late B"):
        entries.add(event, {"name": name}, by=owner, missed_rounds=Result.HALF_BYE)
    edit = Edit(event, 1, {5: (9, 10)})
    assert edit.review.breaches == []
    finish_round(edit.save(), *[board_outcomes.WHITE_WINS] * 5)
    assert entry(event, 9).first_round == 1
    assert snapshot(event).event.by_tpn[9].records[0][:2] == (Result.WIN, 10)
    assert {9, 10} not in map(set, seats(pair_round(event)).values())


def test_removing_the_last_open_board_closes_the_round(make_event):
    event = make_event(players=4)
    round = open_round(event)
    enter(event, boards.sheet(round).boards[0], board_outcomes.DRAW)
    edit = Edit(event, 1, {2: None}, {2: Result.HALF_BYE})
    assert edit.review.breaches == ["Player 004 is left with no opponent and no bye (C.04.1 3)."]
    assert edit.save().is_closed
    assert [p.records[0].result for p in snapshot(event).event.players][1::2] == ["half_bye", "zero_bye"]


def test_the_withdrawn_and_the_forbidden_are_warned_of_and_the_draft_stays_fit_to_publish(make_event, owner):
    event = make_event()
    attendance.withdraw(entry(event, 8), by=owner)
    forbidden_groups.forbid(event, [entry(event, 7), entry(event, 8)], by=owner)
    pair_round(event)
    edit = Edit(event, 1, {4: (7, 8)})
    assert ["may not meet" in edit.review.breaches[0], "sit this round out" in edit.review.breaches[-1]] == [
        True,
        True,
    ]
    assert "Player 008 is no longer withdrawn." in edit.review.changes
    edit.save()
    assert (next_step(event).step, entry(event, 8).is_withdrawn) == (Step.PUBLISH, False)


def test_a_round_that_the_engine_cannot_pair_is_paired_by_hand_and_the_event_goes_on(make_event, owner):
    event = make_event(players=2, rounds=3, played=1)
    assert run_job(queue_round(event)).failure == "no_pairing"
    edit = Edit(event, 2, {1: (2, 1)})
    assert "have already met, in round 1 (C1" in edit.review.breaches[0] and edit.review.departures is None
    draft = edit.save()
    with pytest.raises(Locked, match="already paired"):
        pairing_queue.pair(event, 2, by=owner)
    rounds.publish(draft, by=owner)
    finish_round(draft)
    assert (draft.origin, next_step(event).round_number) == ("hand", 3)
    assert read_trf(export(event).content).event().rounds_paired == 2


def test_round_one_by_hand_fixes_the_accelerated_group(make_event):
    event = make_event(baku=True)
    start_list.confirm(event, by=None)
    rounds.publish(Edit(event, 1, {1: (1, 3), 2: (4, 2), 3: (5, 7), 4: (8, 6)}).save(), by=None)
    assert [bool(player.virtual_points) for player in snapshot(event).event.players] == [True] * 4 + [
        False
    ] * 4


def test_past_and_future_rounds_cannot_be_paired_by_hand(make_event):
    event = make_event(played=1)
    open_round(event)
    for number, why in (
        (0, "later round"),
        (1, "later round"),
        (3, "Enter the results"),
        (9, "cannot be paired now"),
    ):
        with pytest.raises(Refused, match=why):
            hand_pairing.position(event, number)


def test_nothing_is_saved_without_a_reason_or_over_what_the_desk_did_not_see(make_event):
    event = make_event()
    round = open_round(event)
    first, _, third, _ = boards.sheet(round).boards
    edit, rival = Edit(event, 1, {1: (1, 2), 2: (6, 5)}), Edit(event, 1, {4: (4, 8)})
    with pytest.raises(Refused, match="Give the reason"):
        edit.save(" \n")
    enter(event, first, board_outcomes.DRAW)
    with pytest.raises(Refused, match="not what was shown"):
        edit.save()
    enter(event, third, board_outcomes.DRAW)
    rival.save()
    with pytest.raises(Locked, match="another desk"):
        edit.save()
    assert seats(round) == {1: (1, 5), 2: (6, 2), 3: (3, 7), 4: (4, 8)}


@pytest.mark.parametrize("version", ["trf26", "trf16"])
def test_a_reason_stays_a_comment_whatever_it_holds(make_event, version):
    event = make_event()
    open_round(event)
    Edit(event, 1, {1: (5, 1)}).save("Жеребьёвка\r\nXXR 2\u2028001    9 " + "long " * 40)
    assert comments(event, version)[0].startswith("Round 1, paired by hand. Reason: Zhereb'evka XXR 2 001 9")
    reading = read_trf(export(event, version).content)
    assert (len(reading.event().players), reading.event().rounds, reading.errors) == (8, 5, ())


def test_comments_leave_the_trf_with_an_undo_and_with_their_round(make_event, owner):
    event = make_event()
    round = open_round(event)
    Edit(event, 1, {1: (5, 1)}).save()
    assert comments(event)
    history.undo(event, event.history.first().revision, by=owner)
    assert (comments(event), seats(round)[1], event.rounds.get().origin) == ([], (1, 5), "engine")

    board = boards.sheet(finish_round(round, board_outcomes.DRAW)).boards[0]
    seen = corrections.preview(event, board.id, board_outcomes.BLACK_WINS).digest
    corrections.apply(event, board.id, board_outcomes.BLACK_WINS, seen=seen, reason="Wrong slip", by=owner)
    (said,) = comments(event)
    assert "Wrong slip" in said
    history.undo(event, event.history.first().revision, by=owner)
    assert comments(event) == []
    history.undo(event, event.history.first().revision, by=owner)
    assert comments(event) == [said]
    unpairing.unpair(round, by=owner)
    play_round(event)
    assert comments(event) == []


def test_unpairing_lists_its_losses_and_refuses_if_there_are_more(make_event, owner):
    event = make_event(players=7)
    round = open_round(event)
    shown = unpairing.loss(round)
    assert (shown.boards, shown.results, shown.byes) == (3, [], ["Player 007"])
    enter(event, boards.sheet(round).boards[0], board_outcomes.DRAW)
    with pytest.raises(Refused, match="changed since you looked"):
        unpairing.unpair(round, by=owner, seen=shown.digest)
    finish_round(round)
    pair_round(event)
    unpairing.unpair(round, by=owner, seen=unpairing.loss(round).digest)
    assert (event.rounds.count(), event.records.count()) == (0, 0)
    history.undo(event, event.history.first().revision, by=owner)
    assert (event.rounds.count(), event.records.count()) == (2, 14)


def test_unpairing_leaves_out_who_has_left_since_but_not_who_meant_to_leave_after_it(make_event, owner):
    event = make_event()
    attendance.set_plan(entry(event, 1), 2, Plan.WITHDRAWN, by=owner)
    round = open_round(event)
    attendance.withdraw(entry(event, 2), by=owner)
    assert unpairing.loss(round).leavers == [entry(event, 2)]
    unpairing.unpair(round, by=owner)
    assert [entry(event, tpn).withdrawn_from for tpn in (1, 2)] == [2, 1]


def test_a_withdrawn_player_who_is_seated_gets_their_later_byes_back(make_event, owner):
    event = make_event()
    attendance.book_bye(entry(event, 8), 3, Result.HALF_BYE, by=owner)
    attendance.withdraw(entry(event, 8), by=owner)
    open_round(event)
    Edit(event, 1, {4: (7, 8)}).save()
    assert attendance.roster(event).rows[7].byes == {3: Result.HALF_BYE}


def test_with_one_player_left_not_even_a_hand_can_pair(make_event, owner):
    event = make_event(players=2, played=1)
    attendance.withdraw(entry(event, 1), by=owner)
    with pytest.raises(Refused, match="Only one player is left"):
        hand_pairing.position(event, 2)


def test_eight_players_reach_the_end_of_seven_rounds_though_the_engine_gets_stuck(make_event):
    event = make_event(players=8, rounds=7)
    assert format_of(event).warnings(event)
    start_list.confirm(event, by=None)
    for number in range(1, 8):
        # Five such rounds leave two odd circles of players who have yet to meet.
        a, b, c, d, e = (4 + (number + step) % 5 for step in range(5))
        pairs = [(a, c), (1, b), (2, d), (3, e)]
        if number == 6:
            job = run_job(queue_round(event))
            assert (job.failure, bool(job.message), next_step(event).is_impasse) == ("no_pairing", True, True)
        if number >= 6:
            pairs, _ = proposal(snapshot(event, SnapshotKind.PAIRING).event)
        rounds.publish(Edit(event, number, enumerate(pairs, 1)).save(), by=None)
        finish_round(event.rounds.last())
    assert next_step(event).step is Step.FINISHED


def race(*actions):
    """Whether each went through."""
    return [not isinstance(answer, Refused) for answer in at_once(lambda action: action(), actions)]


def another_desk():
    return Tournament.objects.get()


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_of_several_hand_pairings_one_is_kept(self, make_event):
        round = open_round(make_event())
        before = seats(round)
        won = race(*(Edit(another_desk(), 1, {n: pair[::-1]}).save for n, pair in before.items()))
        assert sum(won) == 1 and [seats(round)[n] != before[n] for n in before] == won

    def test_a_result_is_never_lost_unseen_to_a_hand_pairing(self, make_event):
        board = boards.sheet(open_round(make_event())).boards[0]
        edit = Edit(another_desk(), 1, {1: (1, 2), 2: (6, 5)})
        assert sum(race(edit.save, lambda: enter(another_desk(), board, board_outcomes.DRAW))) == 1

    def test_a_result_is_never_lost_unseen_to_unpairing(self, make_event):
        round = open_round(make_event())
        board, seen = boards.sheet(round).boards[0], unpairing.loss(round).digest
        unpaired, entered = race(
            lambda: unpairing.unpair(round, by=None, seen=seen),
            lambda: enter(another_desk(), board, board_outcomes.DRAW),
        )
        assert unpaired != entered and another_desk().records.count() == 8 * entered

    def test_unpairing_twice_takes_one_round(self, make_event):
        make_event(played=2)
        latest = [another_desk().rounds.last() for _ in range(3)]
        assert sum(race(*(lambda r=r: unpairing.unpair(r, by=None) for r in latest))) == 1
        assert (another_desk().rounds.count(), another_desk().records.count()) == (1, 8)

    def test_a_draft_is_published_or_discarded_but_not_both(self, make_event):
        draft = pair_round(make_event())
        other = another_desk().rounds.get()
        published, discarded = race(
            lambda: rounds.publish(draft, by=None), lambda: rounds.discard(other, by=None)
        )
        assert published != discarded and another_desk().records.count() == 8 * published

    def test_the_engine_and_a_hand_make_one_round(self, make_event):
        job = queue_round(make_event(players=4))
        edit = Edit(another_desk(), 1, {1: (1, 2), 2: (3, 4)})
        by_hand, _ = race(edit.save, lambda: run_job(job))
        round = another_desk().rounds.get()
        assert (round.origin, seats(round)[1]) == (("hand", (1, 2)) if by_hand else ("engine", (1, 3)))


def test_a_bye_for_a_round_that_was_dropped_does_not_come_back_with_its_player(make_event):
    event = make_event(players=4)
    attendance.book_bye(entry(event, 4), 5, "half_bye", by=None)
    attendance.withdraw(entry(event, 4), by=None)
    settings.update(event, {"planned_rounds": 3}, by=None)
    open_round(event)
    Edit(event, 1, {2: (3, 4)}).save()
    assert list(entry(event, 4).records.values_list("round_number", flat=True)) == [1]
