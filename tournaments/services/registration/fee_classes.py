"""What it costs to enter a tournament, and how to pay."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.messages import fees as summaries
from tournaments.models import Registration, Tournament, User
from tournaments.models.fee_class import MAX_FEE_CLASSES, FeeClass
from tournaments.services.input_validation import clean
from tournaments.services.refusals import InvalidFields, Refused
from tournaments.services.sections import held_with
from tournaments.services.storage.writer import changing

TERMS = ("currency", "late_fees_from", "payment_instructions", "payment_link")
_OWN = ("fee_classes", "late_fees_from")  # the rest is shared in a congress


class FeesChangedMeanwhile(Refused):
    pass


def of(tournament: Tournament) -> list[FeeClass]:
    return [FeeClass.from_json(stored) for stored in tournament.fee_classes]


def named(tournament: Tournament, name: str) -> FeeClass | None:
    return next((each for each in of(tournament) if each.name == name), None)


def price(fee_class: FeeClass, *, is_late: bool) -> Decimal:
    return fee_class.late_amount if is_late and fee_class.late_amount is not None else fee_class.amount


def price_today(tournament: Tournament, fee_class: FeeClass) -> Decimal:
    """The late price applies from midnight in the tournament's time zone."""
    late_from, today = tournament.late_fees_from, timezone.localdate(timezone=tournament.zone)
    return price(fee_class, is_late=late_from is not None and today >= late_from)


def charge(registration: Registration, name: str) -> None:
    """Copy today's price of this class, or else of the first, to a new registration. With no classes it is free."""
    tournament = registration.tournament
    if classes := of(tournament):
        if not (chosen := named(tournament, name) if name else classes[0]):
            names = ", ".join(each.name for each in classes)
            raise Refused(_("Choose one of these fees: %(names)s.") % {"names": names}, "fee_class")
        registration.fee_class, registration.fee = chosen.name, price_today(tournament, chosen)


def digest(tournament: Tournament) -> str:
    """Changes with anything that `update` saves."""
    values = [of(tournament), *(getattr(tournament, name) for name in TERMS)]
    return sha256(repr(values).encode()).hexdigest()[:20]


@transaction.atomic
def update(
    tournament: Tournament,
    classes: Sequence[FeeClass],
    terms: Mapping[str, Any],
    *,
    by: User | None,
    seen: str | None = None,
    for_all_sections: bool = False,
) -> None:
    """Replace the classes, and change those of the `TERMS` that are given. What entrants owe already stays.

    `seen` is the `digest` that the page showed. A class's name is refused under the field `name_INDEX`.
    """
    values = clean(Tournament, terms, TERMS) | {"fee_classes": [each.to_json() for each in _checked(classes)]}
    with changing(tournament, by):
        if seen not in (None, digest(tournament)):
            raise FeesChangedMeanwhile(
                _("Not saved: someone else has changed the fees. Save again to replace their change.")
            )
        _store(tournament, values, by)
    if for_all_sections:
        for section in held_with(tournament):
            copy_prices(tournament, section, by=by)


def copy_prices(source: Tournament, section: Tournament, *, by: User | None) -> None:
    """Give a section the classes of another, and its day for late prices."""
    _store(section, {name: getattr(source, name) for name in _OWN}, by)


def _store(tournament: Tournament, values: Mapping[str, Any], by: User | None) -> None:
    with changing(tournament, by) as change:
        if after := {name: value for name, value in values.items() if value != getattr(tournament, name)}:
            vars(tournament).update(after)
            tournament.save(update_fields=after)
            change.note("fees.update", summaries.FEES_CHANGED())


def _checked(classes: Sequence[FeeClass]) -> list[FeeClass]:
    if len(classes) > MAX_FEE_CLASSES:
        raise Refused(_("There can be at most %(most)d fee classes.") % {"most": MAX_FEE_CLASSES})
    checked: list[FeeClass] = []
    errors = {}
    for index, each in enumerate(classes):
        try:
            name = clean(Registration, {"fee_class": each.name}, ["fee_class"])["fee_class"]
            if not name:
                raise Refused(_("Give this class a name."))
            if any(name.casefold() == other.name.casefold() for other in checked):
                raise Refused(_("Another class has this name."))
            checked.append(each._replace(name=name))
        except Refused as refusal:
            errors[f"name_{index}"] = str(refusal)
    if errors:
        raise InvalidFields(errors)
    return checked
