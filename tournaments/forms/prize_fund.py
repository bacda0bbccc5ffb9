"""The forms for a prize category, for the way of sharing, and for overruling an award."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import PlayerSelect, SeenForm, ServiceForm, choice, text
from tournaments.forms.money_fields import AmountField, currency_field
from tournaments.models import Entry
from tournaments.models.details import PlayerDetails
from tournaments.models.prize_fund import (
    MAX_NAME_LENGTH,
    MAX_PRIZES,
    Combines,
    Prize,
    PrizeCategory,
    PrizeSharing,
    Unrated,
)
from tournaments.services import money
from tournaments.services.prizes.fund import fingerprint
from tournaments.services.prizes.overrules import MAX_REASON_LENGTH
from tournaments.services.prizes.validation import too_many_prizes

_LONGEST_ROW = MAX_PRIZES * (MAX_NAME_LENGTH + 20)
_REPEATED = re.compile(r"([0-9]{1,4}) ?[x×х*] ?(.+)")
_LONGEST_PRIZE = 200


def read_prizes(typed: str, currency: str) -> list[Prize]:
    """A row such as "500 + Cup, 300, 3 x 50, Medal". Raises ValidationError.

    A comma between digits is refused, since "100,50" may be one prize or two.
    """
    if len(typed) > _LONGEST_ROW:
        raise ValidationError(str(too_many_prizes()))
    if re.search("[0-9],[0-9]", typed):
        raise ValidationError(_("Put a space after each comma, and write amounts as 1000 or 12.50."))
    prizes: list[Prize] = []
    for item in filter(None, map(str.strip, re.split("[,;]", typed))):
        repeated = _REPEATED.fullmatch(item)
        count, item = (int(repeated[1]), repeated[2]) if repeated else (1, item)
        prizes += [_read_prize(item[:_LONGEST_PRIZE], currency)] * count
        if len(prizes) > MAX_PRIZES:
            raise ValidationError(str(too_many_prizes()))
    return prizes


def written_prizes(prizes: Sequence[Prize], currency: str) -> str:
    """The row as `read_prizes` takes it back."""

    def items() -> Iterator[str]:
        for prize, same in groupby(prizes):
            item = " + ".join(
                filter(None, [money.plain(prize.amount, currency) if prize.amount else "", prize.trophy])
            )
            count = len(list(same))
            yield from [f"{count} x {item}"] if count > 2 else [item] * count

    return ", ".join(items())


def _read_prize(item: str, currency: str) -> Prize:
    """What begins with a letter is a trophy, so that a mistyped amount is refused and does not become one."""
    amounts: list[Decimal] = []
    trophies = []
    for part in filter(None, map(str.strip, item.split("+"))):
        bare = "".join(c for c in part.upper().replace(currency, "") if unicodedata.category(c) != "Sc")
        if part[0].isalpha() and not re.fullmatch("[0-9 .]+", bare):
            trophies.append(part)
        elif any(map(str.isalpha, bare)) or amounts:
            message = _(
                "“%(text)s” is not clear. Write 500, Cup or 500 + Cup. A trophy’s name begins with a letter."
            )
            raise ValidationError(message % {"text": item[:MAX_NAME_LENGTH]})
        else:
            amounts.append(money.read(bare, currency))
    return Prize(sum(amounts, Decimal(0)), " + ".join(trophies))


class CategoryForm(ServiceForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    prizes = text(_("Prizes"), _("From the first down, such as 500 + Cup, 300, 200, 3 x 50, Medal."))
    name = text(
        _("Name of the category"), _("Optional: the limits name it otherwise."), maxlength=MAX_NAME_LENGTH
    )
    min_rating = text(_("Lowest rating"), inputmode="numeric")
    max_rating = text(_("Highest rating"), inputmode="numeric")
    min_age = text(_("Lowest age"), inputmode="numeric")
    max_age = text(_("Highest age"), inputmode="numeric")
    unrated = choice(_("Unrated players"), Unrated.choices)
    only_sex = choice(
        _("Sex"),
        [
            ("", _("Anyone")),
            (PlayerDetails.Sex.FEMALE, _("Women and girls")),
            (PlayerDetails.Sex.MALE, _("Men and boys")),
        ],
    )
    club_name = text(_("Club"), list="clubs")
    federation = text(_("Federation"), maxlength=3)
    combines = choice(_("May be won beside another prize"), Combines.choices)

    def __init__(self, posted: Any = None, *, currency: str, category: PrizeCategory | None = None) -> None:
        shown = None
        if category:
            shown = vars(category) | {
                "prizes": written_prizes(category.prizes, currency),
                "seen": fingerprint(category),
            }
        super().__init__(posted, initial=shown)
        self._currency = currency

    def clean_prizes(self) -> list[Prize]:
        return read_prizes(self.cleaned_data["prizes"], self._currency)


class SharingForm(SeenForm):
    prize_sharing = choice(_("Players level on points share money"), PrizeSharing.choices)
    currency = currency_field()


class OverruleForm(ServiceForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    amount = AmountField(label=_("Amount"), required=False)
    trophy = text(_("Trophy"), maxlength=MAX_NAME_LENGTH)
    is_left_out = forms.BooleanField(
        label=_("Instead, leave the player out of this category"), required=False
    )
    reason = text(_("Reason"), _("It is not shown in public."), maxlength=MAX_REASON_LENGTH)

    def __init__(self, *args: Any, currency: str, **options: Any) -> None:
        super().__init__(*args, **options)
        vars(self.fields["amount"]).update(currency=currency)


class AwardChoiceForm(forms.Form):
    """Chooses a player and a category to overrule, for someone who is not on the list."""

    entry = forms.CharField(label=_("Player"), widget=PlayerSelect)
    category = forms.CharField(label=_("Category"), widget=forms.Select)

    def __init__(self, entries: Sequence[Entry], categories: Sequence[tuple[int, str]]) -> None:
        super().__init__()
        self.fields["entry"].widget.choices = [(entry.pk, entry.display_name) for entry in entries]
        self.fields["category"].widget.choices = categories
