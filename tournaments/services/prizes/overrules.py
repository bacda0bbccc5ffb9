"""Overruling what the rules give a player in one category, and going back to the rules."""

from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.messages import prizes as summaries
from tournaments.models import Entry, PrizeOverrule, User
from tournaments.services import money
from tournaments.services.input_validation import clean
from tournaments.services.prizes import fund
from tournaments.services.refusals import Refused
from tournaments.services.storage.writer import changing
from trf_io._internal import has_stacked_accents, tidy

MAX_REASON_LENGTH = 200


def overrule(
    entry: Entry,
    key: int,
    *,
    reason: str,
    amount: Decimal = Decimal(0),
    trophy: str = "",
    is_left_out: bool = False,
    seen: int = 0,
    by: User | None,
) -> None:
    """Give the player this amount and trophy, and change nobody else's. Or leave them out, so that others move up.

    `seen` is the id of the overrule that the desk showed, or 0.
    """
    values = (
        {}
        if is_left_out
        else clean(PrizeOverrule, {"amount": amount, "trophy": trophy}, ["amount", "trophy"])
    )
    if len(reason) > MAX_REASON_LENGTH or has_stacked_accents(reason) or not (reason := tidy(reason)):
        raise Refused(
            _("Give a reason. The limit is %(limit)d characters.") % {"limit": MAX_REASON_LENGTH}, "reason"
        )
    with changing(entry.tournament, by) as change:
        tournament = change.reload(entry).tournament
        fund.category_at(tournament, key)
        if values.get("amount", 0) % (unit := money.smallest_unit(tournament.currency)):
            message = _("The smallest step in this currency is %(amount)s.")
            raise Refused(message % {"amount": money.in_words(unit, tournament)}, "amount")
        if earlier := _as_seen(entry, key, seen):
            earlier.delete()  # the new one has another id, so a page that showed this one is out of date
        tournament.prize_overrules.create(
            entry=entry, category=key, is_left_out=is_left_out, reason=reason, **values
        )
        summary = summaries.LEFT_OUT if is_left_out else summaries.OVERRULED
        change.note("prizes.overrule", summary(name=entry.name), reason=reason, entry=entry.pk)


def lift(entry: Entry, key: int, *, seen: int, by: User | None) -> None:
    with changing(entry.tournament, by) as change:
        if earlier := _as_seen(change.reload(entry), key, seen):
            earlier.delete()
            change.note("prizes.lift", summaries.OVERRULE_LIFTED(name=entry.name), entry=entry.pk)


def stored(entry: Entry, key: int) -> PrizeOverrule | None:
    return entry.prize_overrules.filter(category=key).first()


def _as_seen(entry: Entry, key: int, seen: int) -> PrizeOverrule | None:
    present = stored(entry, key)
    if seen != (present.pk if present else 0):
        raise Refused(_("This prize was changed at another desk. Nothing was done: look at it first."))
    return present
