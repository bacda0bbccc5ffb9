"""The columns that hold money. `services.money` reads and writes their values for people."""

from decimal import Decimal
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext as _

MAX_AMOUNT = Decimal(999_999_999)


def amount_field(label: Any, **options: Any) -> "models.DecimalField[Any, Any]":
    """An amount in the tournament's currency. Some currencies have three decimals."""
    limits = [MinValueValidator(Decimal(0)), MaxValueValidator(MAX_AMOUNT)]
    return models.DecimalField(label, max_digits=12, decimal_places=3, validators=limits, **options)


@cache
def currency_codes() -> frozenset[str]:
    """The ISO 4217 codes of the currencies that some country uses."""
    import icu  # here, so that the commands start without it

    symbol = icu.DecimalFormatSymbols.kIntlCurrencySymbol
    countries = (icu.Locale("en", country) for country in icu.Locale.getISOCountries())
    return frozenset(icu.DecimalFormatSymbols(country).getSymbol(symbol) for country in countries) - {"XXX"}


def validate_currency(code: str) -> None:
    """Only the code's form is checked, so that an event still loads after its currency has been abolished."""
    if not (len(code) == 3 and code.isascii() and code.isalpha() and code.isupper()):
        raise ValidationError(_("Choose one of the currencies in the list."))
