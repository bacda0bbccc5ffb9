"""The tie-break whose name and values the arbiter types in."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from pairing._internal import TYPED, format_value
from tournaments.messages import places
from tournaments.models import Entry, Tournament, User
from tournaments.services.input_validation import clean
from tournaments.services.refusals import InvalidFields
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import tiebreak_order

NAME = "typed_tiebreak_name"
_VALUE = "typed_tiebreak"


def stored(tournament: Tournament) -> dict[str, str]:
    """The name under `NAME`, and each player's value under their entry's id, as a form shows them."""
    values = tournament.entries.values_list("pk", _VALUE)
    return {NAME: tournament.typed_tiebreak_name} | {str(pk): format_value(value) for pk, value in values}


def update(
    tournament: Tournament,
    typed: Mapping[str, str],
    *,
    by: User | None,
    seen: Mapping[str, str] | None = None,
) -> None:
    """Store what differs from `seen`, which is what `stored` gave the desk. The tie-break joins the list."""
    with changing(tournament, by) as change:
        now = stored(tournament)
        seen = now if seen is None else seen
        errors, values = {}, {}
        for key, text in typed.items():
            if key not in now or text == seen.get(key, ""):
                continue
            model, column = (Tournament, NAME) if key == NAME else (Entry, _VALUE)
            try:
                value = clean(model, {column: text}, [column])[column]
            except InvalidFields as refusal:
                errors[key] = refusal.errors[column]
                continue
            if now[key] == (value if key == NAME else format_value(value)):
                continue
            if now[key] != seen.get(key, ""):
                message = _("Someone else has changed this to “%(value)s”. Save again to replace that.")
                errors[key] = message % {"value": now[key]}
            values[key] = value
        if errors:
            raise InvalidFields(errors)
        if not values and TYPED in tournament.tiebreaks:
            return
        if NAME in values:
            tournament.typed_tiebreak_name = values.pop(NAME)
            tournament.save(update_fields=[NAME])
        changed = [
            Entry(pk=int(pk), tournament=tournament, typed_tiebreak=value) for pk, value in values.items()
        ]
        Entry.objects.bulk_update(changed, [_VALUE], batch_size=200)
        tiebreak_order.include(tournament, TYPED)
        change.note("tiebreaks.type", places.VALUES_TYPED())
