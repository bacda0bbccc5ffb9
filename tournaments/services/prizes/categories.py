"""A tournament's prize categories: who qualifies for each, and each in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Entry, Tournament
from tournaments.models.prize_fund import Combines, Prize, PrizeCategory, Unrated
from tournaments.services import money
from tournaments.services.state import eligibility
from tournaments.services.state.eligibility import Misfit
from trf_io._internal import fold


def fund_of(tournament: Tournament) -> list[PrizeCategory]:
    return list(map(PrizeCategory.from_json, tournament.prize_fund))


def total_of(fund: Sequence[PrizeCategory]) -> Decimal:
    return sum((category.total for category in fund), Decimal(0))


def qualifies(category: PrizeCategory, entry: Entry, tournament: Tournament) -> bool:
    return _fits_own_limits(category, entry) and not eligibility.misfits(category, entry, tournament)


def missing_details(
    fund: Sequence[PrizeCategory], entries: Sequence[Entry], tournament: Tournament
) -> Iterator[str]:
    """Warnings of players who might qualify for a category if their entry said more."""
    unknown = {Misfit.NO_BIRTH_DATE, Misfit.NO_SEX}
    lacking: dict[Misfit, set[int]] = {misfit: set() for misfit in unknown}
    for category in fund:
        for entry in entries:
            found = eligibility.misfits(category, entry, tournament)
            if found and unknown.issuperset(found) and _fits_own_limits(category, entry):
                for misfit in found:
                    lacking[misfit].add(entry.pk)
    if count := len(lacking[Misfit.NO_BIRTH_DATE]):
        yield _("Players without a birth date, and so in no age group: %(count)d.") % {"count": count}
    if count := len(lacking[Misfit.NO_SEX]):
        yield _("Players whose sex is not given: %(count)d.") % {"count": count}


def name_of(category: PrizeCategory, tournament: Tournament) -> str:
    return category.name or " · ".join(_limits_in_words(category, tournament)) or _("Overall")


def terms_of(category: PrizeCategory, tournament: Tournament) -> list[str]:
    """What its name does not say: its limits, and whether it may be combined."""
    terms = _limits_in_words(category, tournament) if category.name else []
    if category.combines == Combines.ALL:
        terms.append(_("May be won beside another prize"))
    elif category.combines == Combines.TROPHIES:
        terms.append(_("Its trophies may be won beside another prize"))
    return terms


def prize_in_words(prize: Prize, tournament: Tournament) -> str:
    return " + ".join(filter(None, [money.in_words(prize.amount or None, tournament), prize.trophy]))


def _fits_own_limits(category: PrizeCategory, entry: Entry) -> bool:
    """The limits that only prizes have."""
    return (
        category.unrated != (Unrated.ONLY if entry.rating else Unrated.EXCLUDED)
        and category.federation in ("", entry.federation)
        and (not category.club_name or fold(category.club_name) == fold(entry.club_name))
    )


def _limits_in_words(category: PrizeCategory, tournament: Tournament) -> list[str]:
    phrases = []
    if category.unrated and not category.min_rating:
        if category.unrated == Unrated.ONLY:
            phrases.append(pgettext("prize category", "Unrated"))
        elif category.max_rating:
            phrases.append(_("Rated %(high)d or less") % {"high": category.max_rating})
        else:
            phrases.append(_("Players with a rating"))
        category = replace(category, max_rating=None)
    phrases += eligibility.in_words(category, tournament)
    return [*phrases, *filter(None, [category.club_name, category.federation])]
