"""Letting a new player in once the numbers are drawn: in another's place, or at an odd field's free number."""

from django.db.models import Q
from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import PLAYED_GAMES
from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import ClubPlayer, Entry, Record, Registration, Round, Tournament, User
from tournaments.models.details import DETAILS
from tournaments.services.participants import (
    attendance,
    entries,
    fixed_tables,
    pairing_numbers,
    start_list,
    withdrawal_forfeits,
)
from tournaments.services.participants.section_rules import SectionRules
from tournaments.services.play.rounds import game_records
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import admission, desk_queue, emails, registrations
from tournaments.services.state.finished import is_finished
from tournaments.services.state.table_ranges import tables_for
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.writer import changing

# Who comes in: the details that the desk typed, or a registration that has no entry.
Newcomer = entries.Details | Registration


def has_numbers(tournament: Tournament) -> bool:
    """Whether the numbers are drawn. Until then players are simply added and removed."""
    return tournament.rounds.exists() or start_list.is_confirmed(tournament)


def replaceable(tournament: Tournament) -> list[Entry]:
    """The players whose number can be taken over: those who have played no game at the board."""
    played = tournament.records.filter(result__in=PLAYED_GAMES).values("entry")
    return list(tournament.entries.exclude(pk__in=played))


def free_number(tournament: Tournament) -> int | None:
    """The number that nobody holds in an odd field, while the rounds are still the table's and one is left to play."""
    players, is_changed = tournament.entries.count(), tournament.rounds.exclude(origin=Round.Origin.TABLE)
    if players % 2 and has_numbers(tournament) and not is_changed.exists() and not is_finished(tournament):
        return players + 1
    return None


def replace(
    leaver: Entry,
    newcomer: Newcomer,
    *,
    by: User | None,
    player: ClubPlayer | None = None,
    seen: str | None = None,
) -> Entry:
    """Enter a substitute, who takes over the leaver's number and games. The leaver's entry is removed.

    `seen` is the `start_list.digest` that the desk showed.
    """
    tournament = leaver.tournament
    with changing(tournament, by) as change:
        _check_numbers(tournament, seen)
        if change.reload(leaver) not in replaceable(tournament):
            raise Locked(_("%(name)s has played a game, and can only be withdrawn.") % {"name": leaver.name})
        if leaver.is_withdrawn:
            leaver.is_expelled = False  # the entry is about to go, and its games must be open again
            attendance.end_withdrawal(leaver, 1)
        field = list(tournament.entries.all())
        substitute = _enter(tournament, newcomer, len(field) + 1, player)
        _hand_over_games(leaver, substitute)
        Entry.objects.filter(pk=leaver.pk).delete()
        pairing_numbers.renumber([substitute if entry == leaver else entry for entry in field])
        _keep_draw(tournament)
        summary = summaries.SUBSTITUTED(name=substitute.name, number=substitute.tpn, leaver=leaver.name)
        summary = SectionRules(tournament).as_overruled(summary, [substitute])
        change.note("entry.substitute", summary, entries=[substitute.pk, leaver.pk])
        for registration in tournament.registrations.filter(entry=leaver.pk):
            registrations.send_link(registration)
        _tell_players(substitute, newcomer)
    return substitute


def fill_free_number(
    tournament: Tournament,
    newcomer: Newcomer,
    *,
    by: User | None,
    player: ClubPlayer | None = None,
    seen: str | None = None,
) -> Entry:
    """Enter a player who meets, in each round, whoever was to rest. The other games keep their boards."""
    with changing(tournament, by) as change:
        _check_numbers(tournament, seen)
        if (number := free_number(tournament)) is None:
            raise Locked(_("No number is free."))
        entry = _enter(tournament, newcomer, number, player)
        if tournament.rounds.exists():
            _replace_rests(entry)
        _keep_draw(tournament)
        summary = summaries.FREE_NUMBER_TAKEN(name=entry.name, number=number)
        summary = SectionRules(tournament).as_overruled(summary, [entry])
        change.note("entry.add", summary, entries=[entry.pk])
        _tell_players(entry, newcomer)
    return entry


def _check_numbers(tournament: Tournament, seen: str | None) -> None:
    require(tournament, Feature.SCHEDULE)
    if not has_numbers(tournament):
        raise Locked(_("The numbers are not drawn, so add and remove players in the list."))
    if seen not in (None, start_list.digest(tournament)):
        raise Refused(
            _("The players or their numbers have just changed. Nothing was done: look at them first.")
        )


def _enter(tournament: Tournament, newcomer: Newcomer, number: int, player: ClubPlayer | None) -> Entry:
    if not isinstance(newcomer, Registration):
        return entries.enter_at_number(tournament, newcomer, number, player=player)
    registration = desk_queue.unchanged(newcomer)
    details = {name: getattr(registration, name) for name in DETAILS}
    return entries.enter_at_number(tournament, details, number, registration=registration)


def _hand_over_games(leaver: Entry, substitute: Entry) -> None:
    """They get new records, so that a page that still shows the leaver cannot write a result to them."""
    stored = leaver.tournament.records
    games = stored.filter(entry=leaver) | stored.filter(opponent=leaver)
    records = list(games.order_by("pk"))
    games.delete()
    for record in records:
        record.pk = None
        if record.entry_id == leaver.pk:
            record.entry = substitute
        else:
            record.opponent = substitute
    Record.objects.bulk_create(records)


def _replace_rests(newcomer: Entry) -> None:
    """Give the holder of the last number a game in each round, at the first free board."""
    tournament = newcomer.tournament
    by_tpn = {entry.tpn: entry for entry in tournament.entries.all()}
    taken = set(tournament.records.values_list("round_number", "board"))
    reached = withdrawal_forfeits.round_reached(tournament)
    tournament.records.filter(result=Result.ZERO_BYE).delete()
    tournament.entries.exclude(lapsed_byes={}).update(lapsed_byes={})
    for number, scheduled in enumerate(format_of(tournament).schedule(tournament, newcomer.tpn), 1):
        white, black = next(pair for pair in scheduled.boards if newcomer.tpn in pair)
        board = next(board for board in tables_for(tournament) if (number, board) not in taken)
        records = game_records(by_tpn[white], by_tpn[black], number, board)
        for record in records if number < reached else ():
            record.result = Result.POSTPONED
        Record.objects.bulk_create(records)
        close_or_reopen(tournament, number)
    withdrawal_forfeits.follow_withdrawals(tournament, Q(opponent=newcomer))
    fixed_tables.seat_all(tournament)


def _keep_draw(tournament: Tournament) -> None:
    """Let the draw stand for the changed field, if its schedule is still to be published."""
    if not tournament.rounds.exists():
        start_list.mark_confirmed(tournament)


def _tell_players(entry: Entry, newcomer: Newcomer) -> None:
    """Give a registration its entry and mail whoever has new games. Call it once the action is noted."""
    if isinstance(newcomer, Registration):
        admission.give_entry(registrations.reread(newcomer), entry, entry.tournament.revision)
        registrations.send_link(newcomer)
    emails.announce_schedule(entry.tournament)
