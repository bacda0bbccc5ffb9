"""The form fields for a currency and for an amount of it."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models.amounts import currency_codes
from tournaments.services import money


class CurrencySelect(forms.Select):
    """Offers the currencies in use, and the chosen one even if it no longer is."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        is_code = isinstance(value, str) and len(value) == 3 and value.isascii() and value.isalpha()
        codes = sorted(currency_codes() | ({value} if is_code else set()))
        self.choices = [("", "–"), *((code, f"{code} · {money.currency_name(code)}") for code in codes)]
        return super().render(name, value, attrs, renderer)


def currency_field(help_text: Any = "") -> forms.CharField:
    """For `Tournament.currency`, which `settings.update` validates and saves."""
    return forms.CharField(label=_("Currency"), help_text=help_text, required=False, widget=CurrencySelect)


class AmountField(forms.Field):
    """Cleans to a Decimal, or None if empty. The form sets `currency`, which decides on the decimals."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    currency = ""

    def prepare_value(self, value: Any) -> Any:
        return money.plain(value, self.currency) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Decimal | None:
        return money.read(value, self.currency) if value and value.strip() else None
