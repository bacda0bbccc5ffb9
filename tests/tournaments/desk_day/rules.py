"""What holds after every action, whichever way the change was made."""

from itertools import combinations

from tests.tournaments.desk_day import all_play_all
from tests.tournaments.desk_day.facts import BOOKED, OPEN, are_one_person
from tournaments.services.history import integrity
from tournaments.services.participants.pairing_numbers import start_order
from tournaments.services.state import tournament_cache


def check(facts):
    assert sorted(entry.tpn for entry in facts.entries.values()) == list(range(1, len(facts.entries) + 1))
    for record in facts.records.values():
        if record.round_number <= facts.published and record.result not in BOOKED:
            assert facts.entries[record.entry_id].first_round <= record.round_number
            assert facts.is_scheduled or not facts.is_out(record.entry_id, record.round_number)
    in_play = {number for number in range(1, facts.coming) if facts.in_play(number)}
    assert in_play == {n for n, round in facts.rounds.items() if round.state == "published"}
    if facts.is_scheduled:
        _check_schedule(facts)
        _check_forfeits(facts)
    else:
        assert in_play <= {facts.published}
    for one, other in combinations(facts.entries.values(), 2):
        assert not are_one_person(one, other), f"{one.name} is entered twice"
        assert not one.fixed_table or one.fixed_table != other.fixed_table, "Two players have one table"
    for board, seats in facts.games(facts.coming).items():
        tables = {facts.entries[seat.entry_id].fixed_table for seat in seats} - {None}
        assert not tables or board in tables, f"The draft has the player of table {tables} on board {board}"
    for request in facts.waiting():
        entry = facts.entry_of(request.registration_id).id
        assert not facts.meets(request, entry), f"{facts.with_name(request)} waits, but is already so"


def _check_schedule(facts):
    assert facts.published == facts.last_round == all_play_all.round_count(facts)
    for number, round in facts.rounds.items():
        if round.origin == "table":  # a correction may have reversed the colours
            stored, table = facts.seating(number)[0].values(), all_play_all.berger_pairs(facts, number)
            assert set(map(frozenset, stored)) == set(map(frozenset, table)), f"Round {number} left the table"
        for entry in facts.entries.values():
            has_place = facts.held(entry.id, number) or entry.withdrawn_from
            assert has_place, f"{entry.name} neither plays nor rests in round {number}"


def _check_forfeits(facts):
    """A result that nobody entered follows from who is withdrawn."""
    for entry in facts.entries.values():
        for seat in all_play_all.seats(facts, entry.id):
            game, other = f"{entry.name} in round {seat.round_number}", facts.across(seat)
            assert (seat.result, other.result) != ("forfeit_win", "forfeit_win"), f"Both win: {game}"
            assert seat.result == "postponed" or not seat.postponed_until, game
            if seat.by_withdrawal:
                assert entry.withdrawn_from and seat.result == "forfeit_loss", game
            if not seat.entered_at:
                assert seat.by_withdrawal == (seat.result == "forfeit_loss"), game
                assert not (entry.withdrawn_from and seat.result in OPEN), f"Not forfeited: {game}"


def check_numbers_stay(before, after):
    """In a published schedule, nobody's number ever moves."""
    if before.is_scheduled and before.rounds[1].id == getattr(after.rounds.get(1), "id", None):
        assert all(after.entries.get(e.id, e).tpn == e.tpn for e in before.entries.values())


def check_standings(event, facts):
    """Those that the pages show of a round robin are what the rows give."""
    table, scores = tournament_cache.of(event).standings(), all_play_all.scores(facts)
    wins, berger = map(table.tiebreaks.index, ("WIN", "SB"))
    ranked = table.rows[: len(scores)]
    assert {
        r.entry.pk: (r.points, r.played, r.tiebreaks[wins], r.tiebreaks[berger]) for r in ranked
    } == scores
    assert [row.is_ranked for row in table.rows] == [row in ranked for row in table.rows]
    assert [row.points for row in ranked] == sorted((row.points for row in ranked), reverse=True)
    assert table.is_final == (not any(record.result in OPEN for record in facts.records.values()))


def check_slowly(event):
    """These cost as much as an action, and a fault of theirs lasts, so they are checked only now and then."""
    assert integrity.faults(event) == []
    field = list(event.entries.all())
    is_drawn = event.format == "round_robin" and event.start_list_digest
    if not is_drawn and not event.history.filter(action="round.publish", data__round=4).exists():
        assert field == sorted(field, key=start_order)
