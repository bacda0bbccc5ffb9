"""How far a tournament has come."""

from django.utils.translation import gettext as _

from tournaments.models import Round, Tournament
from tournaments.services.refusals import Locked


def rounds_of(tournament: Tournament, *, drafts: bool = False) -> list[Round]:
    """The rounds in order, without their bulky columns."""
    rounds = tournament.rounds.defer(*Round.BULKY)
    return list(rounds if drafts else rounds.exclude(state=Round.State.DRAFT))


def rounds_published(tournament: Tournament) -> int:
    return tournament.rounds.exclude(state=Round.State.DRAFT).count()


def coming_round(tournament: Tournament) -> int:
    """The first round that is not yet published. Refuses if there is none."""
    number = rounds_published(tournament) + 1
    if number > tournament.last_round:
        raise Locked(_("The last round has already been paired."))
    return number
