"""A tournament's format: how its rounds come about and how it is ranked. There is one module for each."""

from django.utils.translation import gettext as _

from pairing import Result
from pairing._internal import Format as EventFormat
from tournaments.formats.interface import Feature, Format
from tournaments.formats.round_robin import RoundRobinFormat
from tournaments.formats.swiss import SwissFormat
from tournaments.models import Tournament
from tournaments.models.round import RESULT_NAMES
from tournaments.services.refusals import Refused

__all__ = [
    "DEFAULT_FORMAT",
    "FORMATS",
    "GROUP_FORMAT",
    "Feature",
    "Format",
    "format_name",
    "format_of",
    "offers",
    "require",
    "result_name",
    "uses",
]

DEFAULT_FORMAT = Tournament.Format.SWISS.value  # it takes any rounds
GROUP_FORMAT = Tournament.Format.ROUND_ROBIN.value  # of the small groups into which a field can be split
FORMATS: dict[str, Format] = {
    Tournament.Format.SWISS: SwissFormat(),
    Tournament.Format.ROUND_ROBIN: RoundRobinFormat(),
}


def format_of(tournament: Tournament) -> Format:
    return FORMATS[tournament.format]


def format_name(format: EventFormat) -> str:
    """The stored name of a library's format."""
    return str(next(name for name, each in FORMATS.items() if type(each.file_format) is type(format)))


def offers(tournament: Tournament, feature: Feature | str) -> bool:
    return Feature(feature) in format_of(tournament).features


def uses(tournament: Tournament, setting: str) -> bool:
    """Whether that field of the tournament is a setting in its format."""
    return setting not in format_of(tournament).unused_settings


def result_name(tournament: Tournament, result: str) -> str:
    return str(format_of(tournament).absence_label if result == Result.ZERO_BYE else RESULT_NAMES[result])


def require(tournament: Tournament, feature: Feature) -> None:
    """Refuse an action that the format lacks. A page that offers it was opened before the format was changed."""
    if not offers(tournament, feature):
        message = _("That is not possible in this tournament’s format: %(format)s.")
        raise Refused(message % {"format": tournament.get_format_display()})
