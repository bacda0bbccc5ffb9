"""Amounts of money as people read and type them. An empty currency gives plain numbers with two decimals."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.models.amounts import MAX_AMOUNT

_LONGEST = 30
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_WITH_DECIMALS = re.compile(r"(.*)([.,])([0-9]+)")


@lru_cache(maxsize=512)
def decimals(currency: str) -> int:
    """How many decimals the currency has: 2 for EUR, 0 for JPY, 3 for KWD."""
    return int(_icu_format("en", currency).getMaximumFractionDigits()) if currency else 2


def smallest_unit(currency: str) -> Decimal:
    """Such as 0.01, for a cent."""
    return Decimal(1).scaleb(-decimals(currency))


def in_words(amount: Decimal | int | None, currency: str | Tournament) -> str:
    """The amount in the reader's language, as "€12.50" or "12,50 €". A whole one has no decimals, and None is ""."""
    if amount is None:
        return ""
    code = currency if isinstance(currency, str) else currency.currency
    return _formatted(Decimal(amount), code, get_language() or settings.LANGUAGE_CODE)


def plain(amount: Decimal, currency: str) -> str:
    """The amount as a form shows it, and as `read` takes it back: "1200" or "12.50"."""
    text = f"{amount:.{_places(amount, currency)}f}"
    if _GROUPED.fullmatch(text):  # it would be read as thousands if the form's currency were changed
        return text[:-1] if text.endswith("0") else f"{text}0"
    return text


def read(typed: str, currency: str) -> Decimal:
    """A typed amount, such as "12,50", "1 200" or "1,200.50". Raises ValidationError.

    Three digits after a lone mark are thousands, unless the currency has three decimals.
    """
    text = re.sub(r"[\s'’]", "", typed) if len(typed) <= _LONGEST else ""
    whole, mark, fraction = text, "", ""
    is_grouped = _GROUPED.fullmatch(text) and (decimals(currency) < 3 or len(text) > len("999.999"))
    if not is_grouped and (found := _WITH_DECIMALS.fullmatch(text)):
        whole, mark, fraction = found[1] or "0", found[2], found[3]
    if (grouped := _GROUPED.fullmatch(whole)) and grouped[1] != mark:
        whole = whole.replace(grouped[1], "")
    if not re.fullmatch("[0-9]+", whole):
        raise ValidationError(_("Write an amount in digits, such as 20 or 12.50."))
    amount = Decimal(f"{whole}.{fraction}")
    if amount > MAX_AMOUNT:
        raise ValidationError(_("An amount can be at most %(most)s.") % {"most": in_words(MAX_AMOUNT, "")})
    if amount != amount.quantize(unit := smallest_unit(currency)):
        message = _("The smallest step in this currency is %(amount)s.")
        raise ValidationError(message % {"amount": in_words(unit, currency)})
    return amount.quantize(unit)


def currency_name(currency: str) -> str:
    """Such as "Swedish Krona", in the reader's language."""
    import icu

    names = icu.LocaleDisplayNames.createInstance(icu.Locale(get_language() or settings.LANGUAGE_CODE))
    return str(names.keyValueDisplayName("currency", currency))


def _places(amount: Decimal, currency: str) -> int:
    """Nothing is rounded away, even if the amount was typed for a currency with more decimals."""
    needed = len(f"{amount:f}".partition(".")[2].rstrip("0"))
    return needed and max(needed, decimals(currency))


@lru_cache(maxsize=4096)
def _formatted(amount: Decimal, currency: str, language: str) -> str:
    formatter, places = _icu_format(language, currency), _places(amount, currency)
    formatter.setMinimumFractionDigits(places)
    formatter.setMaximumFractionDigits(places)
    return str(formatter.format(float(amount)))  # exact to 15 digits, which is more than any total has


def _icu_format(language: str, currency: str) -> Any:
    import icu  # here, so that the commands start without it

    if not currency:
        return icu.NumberFormat.createInstance(icu.Locale(language))
    return icu.NumberFormat.createCurrencyInstance(icu.Locale(f"{language}@currency={currency}"))
