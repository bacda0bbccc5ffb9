"""A round as it stands before a change by hand."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from pairing import Board, Event, Result
from pairing._internal import ABSENT, Message, proposal
from tournaments.formats import Feature, format_of, offers
from tournaments.models import Entry, Round, Tournament
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.play import rounds
from tournaments.services.play.pairing_readiness import is_outdated
from tournaments.services.play.seating import Seating
from tournaments.services.refusals import Locked
from tournaments.services.state import postponed
from tournaments.services.state.snapshots import Snapshot, SnapshotKind, snapshot
from tournaments.services.state.table_ranges import tables_for


@dataclass(frozen=True)
class Position:
    """A round as it stands before the edit. `round` is None if it is yet to be paired."""

    number: int
    round: Round | None
    snapshot: Snapshot
    entries: dict[int, Entry]  # by id
    seating: Seating
    is_outdated: bool

    @property
    def is_published(self) -> bool:
        return self.round is not None and not self.round.is_draft

    @property
    def tournament(self) -> Tournament:
        return self.snapshot.tournament

    @property
    def is_scheduled(self) -> bool:
        """Whether it is part of a schedule. Then scores play no part, and whoever has no board rests."""
        return offers(self.tournament, Feature.SCHEDULE)

    @property
    def digest(self) -> str:
        return f"{self.round.pk if self.round else 0}/{self.seating.digest}"

    def event(self, seating: Seating) -> Event:
        """The event before this round, with those marked absent who are not due to play it."""
        playing, was_paired = {*seating.seated, *seating.allocated}, set(self.seating.seated)
        was_paired.update(self.seating.allocated)
        players = []
        for player in self.snapshot.event.players:
            entry = self.snapshot.entries[player.tpn]
            if seating.byes.get(entry.pk) in BOOKABLE_BYES:
                is_due = False
            elif entry.first_round > self.number:
                is_due = entry.pk in playing  # 4.4 lets a late entry be fitted in
            elif entry.pk in self.seating.byes and entry.pk not in was_paired:
                is_due = False
            elif self.is_published:
                is_due = entry.pk in was_paired or entry.is_entered_for(self.number)
            else:
                is_due = player.record(self.number) is None
            past = player.history(self.number - 1)
            players.append(replace(player, records=(*past, *(() if is_due else (ABSENT,)))))
        return replace(self.snapshot.event, players=tuple(players))

    def proposed(self) -> Seating:
        """A seating to start from, for a round that is yet to be paired."""
        pairs, bye = proposal(self.event(self.seating))
        entries = self.snapshot.entries
        tables = tables_for(self.tournament)
        seated = {next(tables): (entries[white].pk, entries[black].pk) for white, black in pairs}
        allocated = {entries[bye].pk: Result.ALLOCATED_BYE} if bye else {}
        return Seating(seated, {**self.seating.byes, **allocated})

    def breaches(self, seating: Seating) -> list[Message]:
        entries = self.entries
        pairs = [Board(entries[white].tpn, entries[black].tpn) for white, black in seating.boards.values()]
        byes = [entries[entry].tpn for entry in seating.allocated]
        return format_of(self.tournament).round_breaches(self.event(seating), pairs, byes)

    def admitted(self, seating: Seating) -> list[Entry]:
        """The players who count as present since the edit gives them a board or the allocated bye.

        In a draft, that is all who have one: an outdated draft may hold players who have since withdrawn.
        A schedule has games for those who have withdrawn too, so there a board brings nobody back.
        """
        if self.is_scheduled:
            return []
        before = {*self.seating.seated, *self.seating.allocated} if self.is_published else set()
        return [self.entries[entry] for entry in (*seating.seated, *seating.allocated) if entry not in before]


def position(tournament: Tournament, number: int) -> Position:
    """The round as it stands. Refuses if a later one was paired from its results, or if it is not yet due."""
    before = snapshot(tournament, SnapshotKind.PAIRING)
    if number < format_of(tournament).last_paired_on_results(len(before.rounds)):
        message = _("Round %(round)d cannot be paired again, since a later round is published (C.04.2 4.3).")
        raise Locked(message % {"round": number})
    round = tournament.rounds.defer("engine_input").filter(number=number).first()
    outdated = round is not None and is_outdated(round)
    if round is None or outdated:
        rounds.check_ready(tournament, number)
    entries = {entry.pk: entry for entry in before.entries.values()}
    tpns = {pk: entry.tpn for pk, entry in entries.items()}
    before = replace(
        before, event=postponed.with_postponed_games(before.event, tournament, len(before.rounds) + 1, tpns)
    )
    return Position(number, round, before, entries, Seating.of(tournament, number), outdated)
