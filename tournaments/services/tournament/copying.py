"""A new tournament with an earlier one's settings. It follows the model, so a new setting is copied too."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.db.models import DateField
from django.utils import timezone

from tournaments import languages
from tournaments.messages import summaries
from tournaments.models import Tournament, User
from tournaments.models.player_limits import LIMITS
from tournaments.services.input_validation import clean
from tournaments.services.slugs import save_with_slug
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import format_change, settings

# Fields that belong to one event and are not settings. Dates, relations and non-editable fields are left out
# too, by `settings_of`.
_NOT_COPIED = frozenset(
    {
        "slug",
        "name",
        "is_sample",
        "round_dates",
        "round_times",
        "final_round",
        "initial_colour",
        "initial_colour_by_lot",
        "section_name",  # a section's copy is a plain tournament
        *LIMITS,
    }
)
_YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:([/–-])((?:19|20)?\d\d))?(?!\d)")


@transaction.atomic
def create(earlier: Tournament, typed: Mapping[str, Any], *, by: User | None) -> Tournament:
    """Make a tournament in the same club with the earlier one's settings. What is typed overrides them.

    Like any new tournament, it has its creator's language.
    """
    own = clean(Tournament, {"name": "", "language": languages.in_use(), **typed}, settings.EDITABLE)
    values = {**settings_of(earlier), **own}
    tournament = Tournament(club=earlier.club, **values)
    vars(tournament).update(format_change.fitted_settings(tournament, was=earlier))
    settings.check(tournament, typed)
    save_with_slug(tournament)
    with changing(tournament, by) as change:
        change.note("tournament.create", summaries.COPIED(name=earlier.name))
    return tournament


def settings_of(earlier: Tournament) -> Mapping[str, Any]:
    return {
        field.name: deepcopy(getattr(earlier, field.name))
        for field in Tournament._meta.fields
        if field.editable
        and not (field.primary_key or field.is_relation or isinstance(field, DateField))
        and field.name not in _NOT_COPIED
    }


def next_name(earlier: Tournament) -> str:
    """The earlier name with its year or season moved on.

    A number far from its own year is a rating limit, and stays.
    """
    held_in = (earlier.start_date or timezone.localdate(earlier.created_at, earlier.zone)).year

    def advance(found: re.Match[str]) -> str:
        year, mark, end = found.groups()
        if abs(int(year) - held_in) > 1:
            return found[0]
        if end and str(int(year) + 1).endswith(end):
            return f"{int(year) + 1}{mark}{str(int(year) + 2)[-len(end) :]}"
        return f"{int(year) + 1}{mark or ''}{end or ''}"

    return _YEAR.sub(advance, earlier.name)
