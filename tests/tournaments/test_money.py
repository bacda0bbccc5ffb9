"""Amounts as people type and read them."""

from decimal import Decimal
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from tournaments.services import money


@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        *(("12,5", "EUR", "12.50"), ("12.50", "EUR", "12.50"), (",5", "EUR", "0.50"), ("0", "", "0")),
        *(
            ("1 200", "SEK", "1200"),
            ("1,200", "EUR", "1200"),
            ("1.200", "EUR", "1200"),
            ("1'200", "CHF", "1200"),
        ),
        *(("1.200,50", "EUR", "1200.5"), ("1,200.50", "EUR", "1200.5"), ("1.200.000", "JPY", "1200000")),
        *(("1,200", "KWD", "1.2"), ("1,200,000", "KWD", "1200000"), ("1,200.125", "KWD", "1200.125")),
    ],
)
def test_an_amount_is_read_as_any_country_types_it(typed, currency, amount):
    assert money.read(typed, currency) == Decimal(amount)


@pytest.mark.parametrize(
    "typed", ["", "-1", "1e3", "NaN", "1,2,3", "1.200.50", "0.125", "١٢", "1" * 10, "1" * 999]
)
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(ValidationError):
        money.read(typed, "EUR")


def test_an_amount_is_worded_in_the_readers_language_and_never_rounded():
    assert [money.in_words(Decimal(a), "EUR") for a in ("1200.000", "12.5", "0.125")] == [
        "€1,200",
        "€12.50",
        "€0.125",
    ]
    with translation.override("sv"):
        assert money.in_words(Decimal("1200.5"), "SEK").split() == ["1", "200,50", "kr"]


@pytest.mark.parametrize("currency", ["EUR", "JPY", "KWD", ""])
def test_a_form_takes_back_what_it_shows(currency):
    chance = Random(1)
    for _ in range(300):
        amount = chance.randrange(10 ** chance.randint(1, 9)) * money.smallest_unit(currency)
        assert money.read(money.plain(amount, currency), currency) == amount


def test_a_change_of_currency_never_turns_shown_decimals_into_thousands():
    assert money.read(money.plain(Decimal("12.5"), "KWD"), "EUR") == Decimal("12.5")
    with pytest.raises(ValidationError):
        money.read(money.plain(Decimal("1.125"), "KWD"), "EUR")
