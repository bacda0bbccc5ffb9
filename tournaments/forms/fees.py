"""The organiser's fee classes, one entrant's amounts, and the choice of a class on the entry form."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import ServiceForm, choice, text
from tournaments.forms.money_fields import AmountField, currency_field
from tournaments.forms.typed_fields import DateField
from tournaments.models import Tournament
from tournaments.models.amounts import currency_codes
from tournaments.models.fee_class import MAX_FEE_CLASSES, FeeClass
from tournaments.services import money
from tournaments.services.refusals import Refused
from tournaments.services.registration import fee_classes
from tournaments.services.registration.payments import Payer

_EMPTY_ROWS = 4
_PARTS = ("name", "amount", "late_amount")


def _amount(label: Any, currency: str, help_text: Any = "") -> AmountField:
    field = AmountField(label=label, help_text=help_text, required=False)
    field.currency = currency
    return field


class FeesForm(ServiceForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    currency = currency_field(_("Also for prizes. Changing it converts no amount."))
    late_fees_from = DateField(
        label=_("Late prices apply from"),
        help_text=_("Whoever registers on this day or later is charged the late price."),
        required=False,
    )
    payment_instructions = forms.CharField(
        label=_("How to pay"),
        help_text=_("Such as an account number, or “cash at the door”. It is public."),
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    payment_link = text(_("Link for paying"), placeholder="https://", inputmode="url")

    def __init__(self, data: Mapping[str, Any] | None, tournament: Tournament) -> None:
        classes = fee_classes.of(tournament)
        initial = {name: getattr(tournament, name) for name in fee_classes.TERMS}
        initial["late_fees_from"] = str(tournament.late_fees_from or "")
        for index, each in enumerate(classes):
            initial |= {f"{part}_{index}": value for part, value in zip(_PARTS, each, strict=True)}
        super().__init__(data, initial=initial | {"seen": fee_classes.digest(tournament)})
        self._tournament = tournament
        typed = (data or {}).get("currency")
        currency = typed if typed == "" or typed in currency_codes() else tournament.currency
        posted = (index + 1 for index in range(MAX_FEE_CLASSES) if f"name_{index}" in (data or ()))
        self._count = max(posted, default=min(len(classes) + _EMPTY_ROWS, MAX_FEE_CLASSES))
        self._filled: list[int] = []
        for index in range(self._count):
            self.fields[f"name_{index}"] = text(_("Class"))
            self.fields[f"amount_{index}"] = _amount(_("Price"), currency)
            self.fields[f"late_amount_{index}"] = _amount(_("Late price"), currency)

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}_{index}"] for part in _PARTS] for index in range(self._count)]

    def clean(self) -> None:
        for index in range(self._count):
            if any(self.cleaned_data.get(f"{part}_{index}") not in ("", None) for part in _PARTS):
                self._filled.append(index)
                if self.cleaned_data.get(f"amount_{index}", 0) is None:
                    self.add_error(f"amount_{index}", _("Give a price, or 0 if it is free."))

    def classes(self) -> list[FeeClass]:
        return [
            FeeClass(*(self.cleaned_data[f"{part}_{index}"] for part in _PARTS)) for index in self._filled
        ]

    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in fee_classes.TERMS}

    def refuse(self, refusal: Refused) -> None:
        """The service counts only the rows that are filled in. After a conflict, saving again overwrites."""
        fields: dict[str | None, str] = {f"name_{n}": f"name_{index}" for n, index in enumerate(self._filled)}
        refusal.errors = {fields.get(name, name): message for name, message in refusal.errors.items()}
        if isinstance(refusal, fee_classes.FeesChangedMeanwhile):
            self.data = {name: self.data[name] for name in self.data} | {
                "seen": fee_classes.digest(self._tournament)
            }
        super().refuse(refusal)


class AmountsForm(ServiceForm):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, payer: Payer, currency: str) -> None:
        own = payer.registration
        is_bare_mark = own.paid and not own.amount_paid
        initial = {
            "seen": payer.seen,
            "fee": own.fee,
            "amount_paid": None if is_bare_mark else own.amount_paid,
        }
        super().__init__(data, initial=initial)
        self.fields["fee"] = _amount(_("Fee"), currency, _("For this player alone, such as with a discount."))
        self.fields["amount_paid"] = _amount(
            _("Amount paid"), currency, _("All that they have paid, less any refund.")
        )


def fee_class_field(sections: Sequence[Tournament]) -> forms.CharField | None:
    """The entry form's choice among these sections' classes, at today's prices. None if they have no classes."""
    prices: dict[str, list[tuple[str, str]]] = {}
    for section in sections:
        for each in fee_classes.of(section):
            price = money.in_words(fee_classes.price_today(section, each), section)
            prices.setdefault(each.name, []).append((section.section_name, price))
    if not prices:
        return None
    choices = []
    for name, where in prices.items():
        is_uniform = len(where) == len(sections) and len({price for _section, price in where}) == 1
        cost = where[0][1] if is_uniform else " · ".join(f"{section} {price}" for section, price in where)
        choices.append((name, f"{name}: {cost}"))
    hint = gettext("This site takes no money. You are told how to pay once you have registered.")
    field = choice(_("Entry fee"), choices, hint, radio=True)
    field.initial = choices[0][0]
    return field
