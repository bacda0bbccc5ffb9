"""After a forfeit, whether the absent player is withdrawn. The rules leave that to the arbiter (C.04.2 3.2)."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pairing import Result
from tournaments.formats import Feature, offers, require
from tournaments.messages import summaries
from tournaments.models import Entry, Record, Tournament, User
from tournaments.models.entry import BOOKABLE_BYES
from tournaments.services.compiled_queries import compiled
from tournaments.services.participants import attendance
from tournaments.services.refusals import Refused
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import Plan
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing


def undecided_entries(tournament: Tournament, round_number: int) -> list[Entry]:
    """Those who forfeited in this round, and will be paired in the next unless the arbiter says otherwise.

    Nobody is asked about where the rounds are all known: no pairing waits for the answer.
    """
    if not offers(tournament, Feature.SEARCH) or not 1 <= round_number < tournament.last_round:
        return []
    if not (forfeited := _forfeited(tournament.pk, round_number)):
        return []
    byes = tournament.records.filter(round_number=round_number + 1, result__in=BOOKABLE_BYES)
    absent = tournament.entries.filter(pk__in=forfeited, stays_after_round__lt=round_number).exclude(
        pk__in=byes.values("entry")
    )
    found = [entry for entry in absent if entry.is_entered_for(round_number + 1)]
    return found and display_names.mark(found, display_names.marks_in(tournament))


@compiled
def _forfeited(tournament_id: int, round_number: int) -> QuerySet[Record, int]:
    records = Record.objects.filter(tournament=tournament_id, round_number=round_number)
    return records.filter(result=Result.FORFEIT_LOSS).values_list("entry", flat=True)


def decide(entry: Entry, round_number: int, *, withdraws: bool, by: User | None) -> None:
    """Record whether a player who forfeited is withdrawn or stays in.

    If another desk has decided meanwhile, the same decision does nothing, and the opposite one is refused.
    """
    with changing(entry.tournament, by) as change:
        require(change.tournament, Feature.SEARCH)
        about = {"name": change.reload(entry).name}
        if entry in undecided_entries(change.tournament, round_number):
            if withdraws:
                attendance.set_plan(entry, round_number + 1, Plan.WITHDRAWN, by=by)
            else:
                keep(entry, round_number, by=by)
        elif withdraws and entry.is_entered_for(round_number + 1):
            message = _(
                "%(name)s was not withdrawn: another desk has kept them in, given them a bye or changed the result."
            )
            raise Refused(message % about)
        elif not withdraws and not entry.is_entered_for(round_number + 1):
            raise Refused(_("%(name)s was withdrawn meanwhile. Bring them back if they play on.") % about)


def keep(entry: Entry, round_number: int, *, by: User | None) -> None:
    """Keep the player in, so that no desk is asked again about their forfeit in this round."""
    with changing(entry.tournament, by) as change:
        if change.reload(entry).stays_after_round < round_number <= rounds_published(change.tournament):
            entry.stays_after_round = round_number
            entry.save(update_fields=["stays_after_round"])
            change.note("entry.keep", summaries.KEPT_IN(name=entry.name, round=round_number), entry=entry.pk)
