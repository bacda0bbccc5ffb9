"""The working for an amount, and a prize list's totals, in words."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import floor
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.services import money
from tournaments.services.prizes.prize_list import PrizeList
from tournaments.services.prizes.sharing import Working


def working_in_words(prizes: PrizeList, working: Working) -> Iterator[str]:
    """A sentence for each step. A part of a cent gets one more decimal, and an ellipsis if it needs more."""

    def amount(cents: Fraction | int) -> str:
        tenths = cents * 10
        return money.in_words(floor(tenths) * prizes.unit / 10, prizes.tournament) + (
            "…" if tenths % 1 else ""
        )

    pool = working.pool
    for category, own in groupby(sorted(pool.prizes), attrgetter("category")):
        named = (
            _("%(amount)s (prize %(number)d)") % {"amount": amount(p.amount), "number": p.number} for p in own
        )
        yield f"{prizes.winners[category].name}: {' + '.join(named)}"
    if pool.players > 1:
        yield ngettext(
            "%(total)s among %(count)d level player is %(share)s each.",
            "%(total)s among %(count)d level players is %(share)s each.",
            pool.players,
        ) % {"total": amount(pool.total), "count": pool.players, "share": amount(pool.share)}
    if working.by_tiebreak is not None and (pool.players > 1 or working.by_tiebreak != pool.share):
        yield _("Half of %(share)s and half of %(own)s by tie-break make %(amount)s.") % {
            "share": amount(pool.share),
            "own": amount(working.by_tiebreak),
            "amount": amount(working.exact),
        }
    if working.odd_cent:
        yield _("The odd %(amount)s is added by rank.") % {"amount": amount(1)}


def totals(prizes: PrizeList) -> list[tuple[str, Decimal]]:
    """The fund, whatever makes the payout differ from it, and the payout, each with its label."""
    differences = [
        (_("Not won, since too few qualify"), -prizes.unclaimed),
        (_("Added by overruling") if prizes.overruled > 0 else _("Withheld by overruling"), prizes.overruled),
    ]
    return [(_("Prize fund"), prizes.total), *(d for d in differences if d[1]), (_("To pay"), prizes.paid)]
