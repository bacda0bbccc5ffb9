"""Letting a new player into a published schedule: in another's place, or at an odd field's free number."""

from django.db.models import Max
from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import GAMES, OPEN_GAMES
from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import ClubPlayer, Entry, Record, Round, Tournament, User
from tournaments.services.participants import attendance, entries, pairing_numbers, withdrawal_forfeits
from tournaments.services.play.schedules import game_records
from tournaments.services.refusals import Locked
from tournaments.services.storage.round_states import close_or_reopen
from tournaments.services.storage.writer import changing


def objection_to_replacing(entry: Entry) -> str | None:
    """Why nobody can take over this player's number."""
    if entry.records.filter(result__in=GAMES - OPEN_GAMES).exists():
        return _("%(name)s has played a game, and can only be withdrawn.") % {"name": entry.name}
    return None


def replace(
    leaver: Entry, details: entries.Details, *, by: User | None, player: ClubPlayer | None = None
) -> Entry:
    """Enter a substitute, who takes over the leaver's number and games. The leaver's entry is removed."""
    tournament = leaver.tournament
    with changing(tournament, by) as change:
        _check_is_published(tournament)
        if objection := objection_to_replacing(change.reload(leaver)):
            raise Locked(objection)
        if leaver.is_withdrawn:
            attendance.end_withdrawal(leaver, 1)
        field = list(tournament.entries.all())
        substitute = entries.enter_at_number(change, details, len(field) + 1, player=player)
        # New records, so that a page that still shows the leaver cannot write a result to them.
        games = tournament.records.filter(entry=leaver) | tournament.records.filter(opponent=leaver)
        records = list(games.order_by("pk"))
        games.delete()
        for record in records:
            record.pk = None
            if record.entry_id == leaver.pk:
                record.entry = substitute
            else:
                record.opponent = substitute
        Record.objects.bulk_create(records)
        Entry.objects.filter(pk=leaver.pk).delete()
        pairing_numbers.renumber([substitute if entry == leaver else entry for entry in field])
        summary = summaries.SUBSTITUTED(name=substitute.name, number=substitute.tpn, leaver=leaver.name)
        change.note("entry.substitute", summary, entries=[substitute.pk, leaver.pk])
    return substitute


def free_number(tournament: Tournament) -> int | None:
    """The number that nobody holds in an odd field, if the rounds are still the table's."""
    rounds, players = tournament.rounds, tournament.entries.count()
    if players % 2 and rounds.exists() and not rounds.exclude(origin=Round.Origin.TABLE).exists():
        return players + 1
    return None


def fill_free_number(
    tournament: Tournament, details: entries.Details, *, by: User | None, player: ClubPlayer | None = None
) -> Entry:
    """Enter a player who meets, in each round, whoever was to rest. The other games keep their boards."""
    with changing(tournament, by) as change:
        _check_is_published(tournament)
        if (number := free_number(tournament)) is None:
            raise Locked(_("No number is free."))
        newcomer = entries.enter_at_number(change, details, number, player=player)
        by_tpn = {entry.tpn: entry for entry in tournament.entries.all()}
        boards = tournament.records.order_by().values_list("round_number").annotate(last=Max("board"))
        last_boards = dict(boards)
        tournament.records.filter(result=Result.ZERO_BYE).delete()
        tournament.entries.exclude(lapsed_byes={}).update(lapsed_byes={})
        for round_number, scheduled in enumerate(format_of(tournament).schedule(tournament, number), 1):
            white, black = next(pair for pair in scheduled.boards if number in pair)
            board = last_boards[round_number] + 1
            Record.objects.bulk_create(game_records(by_tpn[white], by_tpn[black], round_number, board))
            close_or_reopen(tournament, round_number)
        for entry in by_tpn.values():
            if entry.is_withdrawn:
                withdrawal_forfeits.forfeit_remaining_games(entry)
        change.note(
            "entry.add", summaries.FREE_NUMBER_TAKEN(name=newcomer.name, number=number), entries=[newcomer.pk]
        )
    return newcomer


def _check_is_published(tournament: Tournament) -> None:
    require(tournament, Feature.SCHEDULE)
    if not tournament.rounds.exists():
        raise Locked(_("The schedule is not published, so add and remove players in the list."))
