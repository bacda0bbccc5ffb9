"""Random desk actions. The data rules hold after each, going back restores what was there, and saves load."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from django.db import connection, transaction
from hypothesis import Phase, seed
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from pairing import Result
from tests.tournaments.building import build_event, queue_round, run_job
from tests.tournaments.stored import contents, loads_back_equal
from tournaments.exports import trf
from tournaments.services import history
from tournaments.services.event import settings
from tournaments.services.field import attendance, check_in, entries, fixed_tables, forbidden, no_shows
from tournaments.services.field.numbering import start_order
from tournaments.services.history import integrity
from tournaments.services.play import corrections, ending, hand_pairing, results, rounds, unpairing
from tournaments.services.play.next_step import Step, next_step
from tournaments.services.refusals import Refused
from tournaments.services.state import boards, outcomes
from tournaments.services.state.plans import BOOKABLE
from tournaments.services.state.schedule import rounds_of
from trf_io import read_trf

ROUNDS = 5
PICK = st.integers(0, 999)
ROUND = st.integers(1, ROUNDS)
BYE = st.sampled_from(BOOKABLE)
OUTCOME = st.sampled_from(sorted(outcomes.ENTERABLE, key=lambda outcome: outcome.code))
RATING = st.integers(2380, 2410)


def pick(items, index):
    if not (items := list(items)):
        raise Refused("There is nothing to pick.")
    return items[index % len(items)]


class DeskDay(RuleBasedStateMachine):
    def __init__(self, club, owner, done):
        super().__init__()
        self.club, self.by, self.done = club, owner, done
        self.savepoint = transaction.savepoint()
        self.before = {}  # the contents as each action found them, by its revision
        self.event = self.checked = None

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(players=st.integers(5, 9), played=st.integers(0, 2), baku=st.booleans())
    def set_up(self, players, played, baku):
        self.event = build_event(self.club, self.by, players, ROUNDS, played, baku=baku)

    def do(self, service, *arguments, **options):
        """Act, and prove there and then that the action can be undone and redone."""
        event, before = self.event, contents(self.event)
        event.refresh_from_db()
        last = event.revision
        try:
            service(*arguments, **options)
        except Refused:
            assert contents(event) == before
            return False
        after = contents(event)
        made = list(event.history.filter(revision__gt=last, changes__isnull=False))
        assert bool(made) == (after != before)
        if made:
            self.before[made[-1].revision] = before
            self.done.update(entry.action for entry in made)
            self.the_data_rules_hold()
            self.undo_and_redo(made, before, after)
        event.refresh_from_db()
        return bool(made)

    def undo_and_redo(self, made, before, after):
        savepoint = transaction.savepoint()
        try:
            undos = [history.undo(self.event, entry.revision, by=self.by) for entry in made]
            assert contents(self.event) == before
            for undo in reversed(undos):
                history.undo(self.event, undo.revision, by=self.by)
        except Refused as refusal:
            raise AssertionError("The latest action can always be undone") from refusal
        assert contents(self.event) == after
        transaction.savepoint_rollback(savepoint)

    def entry(self, index):
        return pick(self.event.entries.all(), index)

    def board(self, round_index, index):
        return pick(boards.sheet(pick(reversed(rounds_of(self.event)), round_index)).boards, index)

    def latest(self):
        return pick(reversed(rounds_of(self.event, drafts=True)), 0)

    @rule(steps=st.integers(1, 3), luck=PICK)
    def take_the_next_steps(self, steps, luck):
        for _ in range(steps):
            due = next_step(self.event)
            if due.step is Step.PUBLISH:
                self.do(rounds.publish, self.latest(), by=self.by)
            elif due.step is Step.ENTER_RESULTS:
                for board in boards.sheet(self.event.rounds.get(number=due.round_number)).boards:
                    if board.outcome.is_open:
                        outcome = pick(outcomes.USUAL, luck // board.number)
                        results.record(self.event, board.id, outcome, replacing=board.outcome, by=self.by)
            elif not due.blockers and due.step in (Step.PAIR, Step.CHECK_START_LIST):
                self.do(run_job, queue_round(self.event))

    @rule(round=st.integers(0, 1), index=PICK, outcome=OUTCOME, what=st.sampled_from(["enter", "check"]))
    def enter_a_result(self, round, index, outcome, what):
        with suppress(Refused):
            board = self.board(round, index)
            if what == "check":
                self.do(results.check, self.event, board.id, board.outcome, by=self.by)
            else:
                self.do(results.record, self.event, board.id, outcome, replacing=board.outcome, by=self.by)

    @rule(round=PICK, index=PICK, outcome=OUTCOME, swap=st.booleans())
    def correct_a_result(self, round, index, outcome, swap):
        with suppress(Refused):
            board = self.board(round, index)
            seen = corrections.preview(self.event, board.id, outcome, swap=swap).digest
            self.do(corrections.apply, self.event, board.id, outcome, swap=swap, seen=seen, by=self.by)

    @rule(name=st.sampled_from(["Åsa", "Борис", "Chen"]), rating=RATING, missed=BYE)
    def admit(self, name, rating, missed):
        details = {"name": name, "rating": rating, "club_name": "Rooks"}
        self.do(entries.add, self.event, details, by=self.by, missed_rounds=missed)

    @rule(
        index=PICK,
        changes=st.sampled_from([{"club_name": "Rooks"}, {"name": "Chen"}]) | st.builds(dict, rating=RATING),
    )
    def correct_an_entry(self, index, changes):
        with suppress(Refused):
            self.do(entries.edit, self.entry(index), changes, by=self.by)

    @rule(index=PICK, back=st.booleans())
    def remove(self, index, back):
        with suppress(Refused):
            entry = pick([row.entry for row in attendance.roster(self.event).rows if row.removable], index)
            if self.do(entries.remove, entry, by=self.by) and back:
                self.do(history.put_back, self.event, entry.pk, by=self.by)

    @rule(index=PICK, ahead=st.integers(1, 2), plan=st.sampled_from(["plays", "withdrawn"]) | BYE)
    def plan(self, index, ahead, plan):
        with suppress(Refused):
            number = len(rounds_of(self.event)) + ahead
            self.do(attendance.set_plan, self.entry(index), number, plan, by=self.by)

    @rule(index=PICK, number=ROUND, kind=BYE, which=st.integers(0, 4))
    def see_to_a_player(self, index, number, kind, which):
        service, *arguments = [
            (attendance.award, number, kind),
            (attendance.reinstate,),
            (fixed_tables.fix, number),
            (check_in.mark,),
            (no_shows.keep, number),
        ][which]
        with suppress(Refused):
            self.do(service, self.entry(index), *arguments, by=self.by)

    @rule(one=PICK, other=PICK, what=st.sampled_from(["pair", "club", "allow"]))
    def forbid(self, one, other, what):
        with suppress(Refused):
            if what == "pair":
                self.do(forbidden.forbid, self.event, [self.entry(one), self.entry(other)], by=self.by)
            elif what == "club":
                self.do(forbidden.forbid_club, self.event, "Rooks", by=self.by)
            else:
                self.do(forbidden.allow, pick(self.event.forbidden_groups.all(), one), by=self.by)

    @rule(
        changes=st.sampled_from([{"place": "Visby"}, {"planned_rounds": 4}, {"allocated_bye_points": "0.5"}])
    )
    def change_a_setting(self, changes):
        self.do(settings.update, self.event, changes, by=self.by)

    @rule(service=st.sampled_from([ending.finish_early, ending.resume]))
    def end_or_resume(self, service):
        self.do(service, self.event, by=self.by)

    @rule()
    def take_the_round_back(self):
        with suppress(Refused):
            latest = self.latest()
            self.do(rounds.discard if latest.is_draft else unpairing.unpair, latest, by=self.by)

    @rule(one=PICK, other=PICK)
    def exchange_by_hand(self, one, other):
        """Any two players change places: opponents swap colours, and one with no place takes the other's."""
        with suppress(Refused):
            old = hand_pairing.position(self.event, self.latest().number)
            a, b = self.entry(one).pk, self.entry(other).pk
            swapped = {a: b, b: a}
            seating = replace(
                old.seating,
                boards={n: tuple(swapped.get(e, e) for e in pair) for n, pair in old.seating.boards.items()},
                byes={swapped.get(e, e): kind for e, kind in old.seating.byes.items()},
            )
            seen = {"replacing": old.digest}
            seen["reviewed"] = hand_pairing.review(self.event, old.number, seating, **seen).digest
            self.do(hand_pairing.save, self.event, old.number, seating, reason="Asked", by=self.by, **seen)

    @rule(indices=st.lists(st.integers(0, 9), min_size=1, max_size=4))
    def undo_earlier_actions(self, indices):
        for index in indices:
            with suppress(Refused):
                standing = [e for e in history.standing(self.event.history.all()) if e.changes]
                target = pick(standing, index)
                published = [(r.number, self.pairs(r.number)) for r in rounds_of(self.event)]
                if not self.do(history.undo, self.event, target.revision, by=self.by):
                    assert target != standing[0]
                    self.done["blocked"] += 1
                elif target != standing[0]:
                    self.done["undone out of turn"] += 1
                    if target.action.partition(".")[0] not in ("round", "history"):
                        assert [(r.number, self.pairs(r.number)) for r in rounds_of(self.event)] == published

    def pairs(self, number):
        games = self.event.records.filter(round_number=number, opponent__isnull=False)
        return set(games.values_list("entry", "opponent"))

    @rule(index=PICK)
    def restore(self, index):
        with suppress(Refused):
            point = pick(self.event.history.filter(is_restore_point=True, revision__in=self.before), index)
            self.do(history.restore, self.event, point.revision, by=self.by)
            assert contents(self.event) == self.before[point.revision]

    @rule()
    def save_and_load(self):
        savepoint = transaction.savepoint()
        copy = loads_back_equal(self.event, self.club)
        report = trf.export(self.event).content
        assert trf.export(copy).content == report
        assert not (self.event.entries.exists() and read_trf(report).errors)
        assert next_step(copy).step == next_step(self.event).step
        transaction.savepoint_rollback(savepoint)
        self.done["saved"] += 1

    @invariant()
    def the_data_rules_hold(self):
        event = self.event
        event.refresh_from_db()
        if event.revision == self.checked:
            return
        self.checked = event.revision
        assert integrity.faults(event) == []
        assert event.revision == event.history.first().revision
        field, published = list(event.entries.all()), rounds_of(event)
        assert [entry.tpn for entry in field] == list(range(1, len(field) + 1))
        if not event.history.filter(action="round.publish", data__round=4).exists():
            assert field == sorted(field, key=start_order)
        records = list(event.records.select_related("entry").filter(round_number__lte=len(published)))
        for record in records:
            assert record.result in BOOKABLE or record.entry.is_entered_for(record.round_number)
        in_play = {record.round_number for record in records if record.result == Result.PLAYING}
        assert in_play == {round.number for round in published if not round.is_closed} <= {len(published)}


def test_random_desk_actions_keep_the_rules_and_can_be_taken_back(club, owner):
    done = Counter()
    options = hypothesis_settings(max_examples=8, stateful_step_count=30, phases=[Phase.generate])

    def machine():
        return DeskDay(club, owner, done)

    run_state_machine_as_test(seed(1)(machine), settings=options)
    connection.check_constraints()
    assert {"round.pair", "history.restore", "undone out of turn", "blocked", "saved"} <= done.keys()
