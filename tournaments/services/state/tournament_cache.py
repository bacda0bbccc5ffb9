"""A tournament's snapshot, ranking and boards, worked out once in each process and shared by its pages.

A cache lasts as long as the tournament's base revision (`services.storage.revisions`). Until then it reads again
only the boards that have changed.
"""

import random
import sys
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from pairing import Colour, Result, Standings
from tournaments.formats import format_of
from tournaments.models import Entry, Record, Round, Tournament, User
from tournaments.services.request_slots import one_at_a_time
from tournaments.services.sized_cache import MEGABYTE, SizedCache
from tournaments.services.state import boards, display_names, round_ranks, value_sizes
from tournaments.services.state.schedule import rounds_of
from tournaments.services.state.snapshots import Snapshot, SnapshotKind, for_standings_and_rating
from tournaments.services.state.standings import Table, ranking, table_of
from tournaments.services.storage.revisions import Revisions

Value = TypeVar("Value")

# A few things change without raising the revision, such as the name of whoever entered a result.
# They are at most this stale.
SECONDS_KEPT = 300
# For all tournaments: room for 200 of a hundred players with every page in use. The largest takes a fifth.
CAPACITY = 112 * MEGABYTE
# For one tournament's rankings and scores of earlier rounds, which for the largest would take 100 MB.
CAPACITY_FOR_EARLIER_ROUNDS = 8 * MEGABYTE
# The current round, and the one before, which players still look at when the next is published.
_ROUNDS_KEPT = 2
_ENTRY_COLUMNS = attrgetter("namesake_mark", *(field.attname for field in Entry._meta.fields))


def random_lifetime() -> float:
    """The seconds to keep something. They vary, so that what was made together does not expire together."""
    return random.uniform(SECONDS_KEPT / 2, SECONDS_KEPT)


class _Sized(NamedTuple):
    value: Any
    size: int


class _RoundRecords(NamedTuple):
    revision: int  # they are at least this new
    by_entry: dict[int, Record]


class TournamentCache:
    """One tournament at one base revision. Threads share it, so nothing that it hands out may be changed.

    It holds no translated text. `previous` is the cache that it replaces, whose values it reuses if still valid.
    """

    def __init__(self, tournament_id: int, previous: "TournamentCache | None" = None) -> None:
        self.tournament = Tournament.with_deleted.select_related("club").get(pk=tournament_id)
        self.revisions = Revisions.of(self.tournament)
        self.rounds = rounds_of(self.tournament)
        self.current_round = format_of(self.tournament).current_round(self.rounds)
        self.identity = object()  # stands for this cache in a key, without keeping it in memory
        self.ranking_identity = self.identity  # likewise for its ranking, which outlasts a publication
        self.expires_at = time.monotonic() + random_lifetime()
        self._revisions_lock = threading.Lock()
        self._values: dict[Hashable, _Sized] = {}
        self._earlier_rounds: SizedCache[Any] = SizedCache(CAPACITY_FOR_EARLIER_ROUNDS)
        self._records: dict[int, _RoundRecords] = {}  # by round number
        self._current_boards: boards.BoardCache = {}
        self._shared_entries: dict[int, Entry] = {}
        self._arbiters: dict[int, User] = {}
        self._ranks: list[round_ranks.RoundRanks] = previous._ranks if previous else []  # noqa: SLF001
        if previous and previous.revisions.standings == self.revisions.standings:
            self._reuse_earlier_rounds(previous)

    @property
    def size(self) -> int:
        """An estimate of the bytes that it holds."""
        return (
            value_sizes.EMPTY_CACHE
            + value_sizes.ROUND * len(self.rounds)
            + value_sizes.ENTRY * len(self._shared_entries)
            + value_sizes.SEAT * sum(len(each.by_entry) for each in self._records.copy().values())
            + sum(each.size for each in self._values.copy().values())
            + sum(2 * len(each.by_tpn) + 250 for each in self._ranks)
            + self._earlier_rounds.used
        )

    def catch_up(self) -> bool:
        """Learn which boards have changed. Returns False if more has changed, and a new cache is needed."""
        known, current = self.revisions, Revisions.read(self.tournament.pk)
        if current.base != known.base or current.latest < known.latest:
            return False
        with self._revisions_lock:  # a desk and a visitor may catch up at once
            self.revisions = max(self.revisions, current, key=attrgetter("latest"))
        return True

    def get_or_set(
        self, key: Hashable, make: Callable[[], Value], size_of: Callable[[Value], int] = value_sizes.of_other
    ) -> Value:
        """Cache a value, which must not depend on a change to a single board. One thread makes it, and others wait."""
        if key not in self._values:
            with one_at_a_time(self, key):
                if key not in self._values:
                    value = make()
                    self._values.setdefault(key, _Sized(value, size_of(value)))
                    self._note_size()
        return cast(Value, self._values[key].value)

    @property
    def state(self) -> Snapshot:
        """The snapshot. It may lack results of the round in play: `records` and `player_snapshots` have those."""
        return self._snapshots()[0]

    @property
    def player_count(self) -> int:
        return self.get_or_set("players", self.tournament.entries.count)

    @property
    def entries(self) -> dict[int, Entry]:
        """The entries by id, in the order of the start list."""
        return self.get_or_set("entries", lambda: {entry.pk: entry for entry in self.state.entries.values()})

    def records(self, round: Round | None = None) -> dict[int, Record]:
        """A published round's records by entry id, in the order of the boards. By default the current round's."""
        if (round := round or self.current_round) is None:
            return {}
        if not (self.current_round and 0 <= self.current_round.number - round.number < _ROUNDS_KEPT):
            return self._read(round)
        kept = self._records.get(round.number)
        if kept is None or kept.revision < self.revisions.latest:
            with one_at_a_time(self, "records", round.number):
                kept = self._records[round.number] = self._current_records(round)
            self._note_size()
        return kept.by_entry

    def sheet(self, round: Round) -> boards.RoundSheet:
        scores = self._of_earlier_round(
            ("scores", round.number), lambda: _scores_before(round, self.state), value_sizes.of_other
        )
        board_cache = self._current_boards if round == self.current_round else None
        return boards.build_sheet(round, list(self.records(round).values()), scores, board_cache)

    def every_sheet(self) -> list[boards.RoundSheet]:
        """The sheets of all published rounds, by one query and without scores. They are not kept."""
        by_round: dict[int, list[Record]] = {round.number: [] for round in self.rounds}
        for record in self._with_shared_rows(boards.all_published_records(self.tournament)):
            by_round.setdefault(record.round_number, []).append(record)
        return [boards.build_sheet(round, by_round[round.number], {}) for round in self.rounds]

    @property
    def has_standings(self) -> bool:
        """Whether any result counts yet. Where only closed rounds count, the answer needs no ranking."""
        if format_of(self.tournament).ranks_rounds_in_play:
            return self.ranking().round > 0
        return any(round.is_closed for round in self.rounds)

    @property
    def is_ranking_partial(self) -> bool:
        """Whether the default ranking counts a round that is still in play."""
        return not all(round.is_closed for round in self.rounds[: self.ranking().round])

    def ranking(self, after_round: int | None = None) -> Standings:
        """The ranking after a closed round, or by default with every result that the format counts."""
        latest = self.get_or_set("ranking", lambda: ranking(self.state), value_sizes.of_ranking)
        if after_round in (None, latest.round):
            return latest
        return self._of_earlier_round(
            ("ranking", after_round), lambda: ranking(self.state, after_round), value_sizes.of_ranking
        )

    def standings(self, after_round: int | None = None) -> Table:
        return table_of(self.state, self.ranking(after_round))

    def places_by_round(self, tpn: int) -> dict[int, int]:
        """That player's rank after each closed round that the standings count, by the round's number."""
        closed = [round.number for round in self.rounds[: self.ranking().round] if round.is_closed]

        def rank() -> list[round_ranks.RoundRanks]:
            self._ranks = round_ranks.after_each_round(self.state, max(closed, default=0), self._ranks)
            return self._ranks

        ranks = self.get_or_set("ranks", rank)
        return {number: ranks[number - 1].by_tpn[tpn] for number in closed}

    def player_snapshots(self, entry: Entry) -> tuple[Snapshot, Snapshot]:
        """Snapshots for standings and for rating that have this player's latest result. They may lack other players."""
        state, for_rating = self._snapshots()
        if format_of(self.tournament).ranks_rounds_in_play:
            return state, for_rating  # each result makes a new cache, so none is missing
        record = self.records().get(entry.pk)
        return _single_player_snapshot(entry, state, record, SnapshotKind.STANDINGS), _single_player_snapshot(
            entry, for_rating, record, SnapshotKind.RATING
        )

    def _note_size(self) -> None:
        _CACHES.resize(self.tournament.pk, self, self.size)

    def _of_earlier_round(
        self, key: Hashable, make: Callable[[], Value], size_of: Callable[[Value], int]
    ) -> Value:
        """Like `get_or_set`, for a value that there is one of for each round. Only the latest used are kept."""
        if (value := self._earlier_rounds.get(key)) is None:
            with one_at_a_time(self, key):
                if (value := self._earlier_rounds.get(key)) is None:
                    value = make()
                    self._earlier_rounds.put(key, value, size_of(value))
                    self._note_size()
        return cast(Value, value)

    def _current_records(self, round: Round) -> _RoundRecords:
        """The round's records, of which only those that are not kept or have changed are read."""
        revisions, kept = self.revisions, self._records.get(round.number)
        if kept is None:
            return _RoundRecords(revisions.latest, self._read(round))
        changed = revisions.entries_changed(round.number, since=kept.revision)
        records = kept.by_entry | self._read(round, changed) if changed else kept.by_entry
        return _RoundRecords(revisions.latest, records)

    def _read(self, round: Round, entry_ids: Sequence[int] = ()) -> dict[int, Record]:
        records = self._with_shared_rows(boards.published_records(round, entry_ids))
        return {record.entry_id: record for record in records}

    def _with_shared_rows(self, records: list[Record]) -> list[Record]:
        """Give the records the cache's entries and arbiters."""
        entries = self._stored_entries
        # Someone may have been entered and seated since the entries were read.
        if newcomers := {record.entry_id for record in records} - entries.keys():
            entries = entries | Entry.objects.in_bulk(newcomers)
        if unknown := {record.entered_by_id for record in records} - {None, *self._arbiters}:
            self._arbiters.update(User.objects.in_bulk(unknown))
        for record in records:
            record.entry, record.result = entries[record.entry_id], sys.intern(record.result)
            if record.entered_by_id:
                record.entered_by = self._arbiters.get(record.entered_by_id)
        return records

    @property
    def _stored_entries(self) -> dict[int, Entry]:
        """The entries by id. Unlike `entries` they need no snapshot, but may be of another revision than it."""

        def read() -> dict[int, Entry]:
            return {e.pk: self._shared(e) for e in display_names.mark_all(self.tournament.entries.all())}

        return self.get_or_set("stored entries", read)

    def _shared(self, entry: Entry) -> Entry:
        """The equal entry that the cache already holds, or else this one. Copies would be half of its memory."""
        held = self._shared_entries.get(entry.pk)
        if held and (held is entry or _ENTRY_COLUMNS(held) == _ENTRY_COLUMNS(entry)):
            return held
        entry.federation, entry.club_name = sys.intern(entry.federation), sys.intern(entry.club_name)
        self._shared_entries[entry.pk] = entry
        return entry

    def _reuse_earlier_rounds(self, previous: "TournamentCache") -> None:
        """After a publication, keep the ranking and the last round's boards.

        Every player is about to load the new round, and need not wait while the others are worked out again.
        """
        last, new = previous.current_round, self.current_round
        if not (last and new and last.is_closed and new.number == last.number + 1):
            return
        values = previous._values  # noqa: SLF001
        self._shared_entries = previous._shared_entries.copy()  # noqa: SLF001
        if "snapshots" in values:
            self._values = {key: values[key] for key in ("ranking", "ranks") if key in values}
            if "ranking" in values:  # it holds the earlier snapshot's event
                ranked = values["ranking"].value
                size = value_sizes.of_ranking(ranked) + value_sizes.of_snapshot(previous.state)
                self._values["ranking"] = _Sized(ranked, size)
                self.ranking_identity = previous.ranking_identity
            before_last = previous._earlier_rounds.get(("scores", last.number))  # noqa: SLF001
            for round, scores in (last, before_last), (new, _scores_before(new, previous.state)):
                if scores is not None:
                    self._earlier_rounds.put(("scores", round.number), scores, value_sizes.of_other(scores))
        if records := previous._records.get(last.number):  # noqa: SLF001
            self._records[last.number] = records

    def _snapshots(self) -> list[Snapshot]:
        """For standings and for rating. Only late corrections make them differ."""

        def read() -> list[Snapshot]:
            states = for_standings_and_rating(
                self.tournament, self.rounds, list(self._stored_entries.values())
            )
            entries = {tpn: self._shared(entry) for tpn, entry in states[0].entries.items()}
            return [replace(state, entries=entries) for state in states]

        found = self.get_or_set("snapshots", read, lambda states: sum(map(value_sizes.of_snapshot, states)))
        return [found[0], found[-1]]


_CACHES: SizedCache[TournamentCache] = SizedCache(CAPACITY)


def of(tournament: Tournament) -> TournamentCache:
    return at(tournament.pk, tournament.revision)


def at(tournament_id: int, revision: int) -> TournamentCache:
    """The tournament's cache, at least as new as that revision.

    Never call it inside a transaction: other threads would see its uncommitted rows.
    """
    if (cached := _unexpired(tournament_id)) and cached.revisions.latest == revision:
        return cached
    with one_at_a_time("tournament", tournament_id):
        if (cached := _unexpired(tournament_id)) and (
            cached.revisions.latest == revision or cached.catch_up()
        ):
            return cached
        fresh = TournamentCache(tournament_id, _CACHES.get(tournament_id))
        _CACHES.put(tournament_id, fresh, fresh.size)
    return fresh


def forget() -> None:
    """Empty this process's caches."""
    _CACHES.clear()


def _unexpired(tournament_id: int) -> TournamentCache | None:
    cached = _CACHES.get(tournament_id)
    return cached if cached and time.monotonic() < cached.expires_at else None


def _scores_before(round: Round, state: Snapshot) -> dict[int, Decimal]:
    """Each entry's score before the round. Equal scores share one object."""
    distinct: dict[Decimal, Decimal] = {}
    return {pk: distinct.setdefault(score, score) for pk, score in boards.scores_before(round, state).items()}


def _single_player_snapshot(
    entry: Entry, state: Snapshot, seat: Record | None, view: SnapshotKind
) -> Snapshot:
    """The snapshot with this player alone in the event, and `seat` in place of their record of its round."""
    player = state.event.by_tpn[entry.tpn]
    if seat and seat.opponent_id and (record := player.record(seat.round_number)):
        result, colour = seat.result, seat.colour
        if view is SnapshotKind.RATING:
            result, colour = seat.rating_result or result, seat.rating_colour or colour
        records = list(player.records)
        records[seat.round_number - 1] = record._replace(
            result=Result(result), colour=Colour(colour) if colour else None, rated=seat.rated
        )
        player = replace(player, records=tuple(records))
    return replace(state, event=replace(state.event, players=(player,)))
