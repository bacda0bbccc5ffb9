"""What each entrant owes and has paid, with the totals. The site only keeps the count, and takes no money."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entry, Registration, Tournament
from tournaments.services import alphabet
from tournaments.services.participants import section_rules
from tournaments.services.refusals import Refused
from tournaments.services.registration import fee_classes, registrations
from tournaments.services.state import display_names
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing

State = Registration.State

_ZERO = Decimal(0)
_COLUMNS = ("fee_class", "fee", "amount_paid", "paid")


@dataclass(frozen=True)
class Payer:
    """Someone on the treasurer's list. For a player who was typed in, the registration may be unsaved."""

    registration: Registration
    entry: Entry | None
    state: Registration.State

    @classmethod
    def of(cls, registration: Registration) -> Payer:
        return cls(registration, registration.entry, registrations.state_of(registration))

    @property
    def key(self) -> str:
        return f"e{self.entry.pk}" if self.entry else f"r{self.registration.pk}"

    @property
    def seen(self) -> str:
        """The key, with a digest of the class and the amounts, for a form to act on."""
        own = self.registration
        values = (
            own.fee_class,
            own.fee is not None and own.fee.normalize(),
            own.amount_paid.normalize(),
            own.paid,
        )
        return f"{self.key}-{sha256(repr(values).encode()).hexdigest()[:8]}"

    @property
    def name(self) -> str:
        return self.entry.display_name if self.entry else self.registration.name

    @property
    def has_place(self) -> bool:
        """Only those with a place owe their fee. A player who leaves during the tournament has had one."""
        return self.entry is not None or self.state == State.PENDING

    @property
    def has_paid_anything(self) -> bool:
        return self.registration.paid or self.registration.amount_paid > 0

    @property
    def amount_paid(self) -> Decimal:
        return Decimal(self.registration.amount_paid)

    @property
    def owed(self) -> Decimal:
        return (self.registration.fee or _ZERO) if self.has_place else _ZERO

    @property
    def outstanding(self) -> Decimal:
        return max(_ZERO, self.owed - self.amount_paid)

    @property
    def overpaid(self) -> Decimal:
        if self.has_place and self.registration.fee is None:
            return _ZERO
        return max(_ZERO, self.amount_paid - self.owed)

    @property
    def is_unpaid(self) -> bool:
        """With no fee set, the mark alone decides."""
        if self.registration.fee is None:
            return self.has_place and not self.registration.paid
        return self.outstanding > 0


class Total(NamedTuple):
    label: str
    people: int
    owed: Decimal
    paid: Decimal
    outstanding: Decimal
    overpaid: Decimal


def payers(tournament: Tournament) -> list[Payer]:
    """Everyone who is entered or waits, and whoever else has paid, by name."""
    known = {each.entry_id or -each.pk: each for each in tournament.registrations.all()}
    published, found, moved = rounds_published(tournament), [], section_rules.moved_out(tournament)
    for entry in display_names.mark_all(list(tournament.entries.all())):
        if entry.pk in moved and entry.is_withdrawn and entry.pk not in known:
            continue  # the fee went along to the new section
        registration = known.pop(entry.pk, None) or registrations.new_for(entry)
        is_out = entry.is_withdrawn and has_left(entry, published)
        found.append(Payer(registration, entry, State.CANCELLED if is_out else State.ACCEPTED))
    for registration in known.values():
        state = State.DECLINED if registration.state == State.ACCEPTED else State(registration.state)
        if (payer := Payer(registration, None, state)).has_paid_anything or state in Registration.IN_LINE:
            found.append(payer)
    return alphabet.by_name(found)


def total(label: str, some: Collection[Payer]) -> Total:
    amounts = [(each.owed, each.amount_paid, each.outstanding, each.overpaid) for each in some]
    return Total(label, len(some), *(sum((row[n] for row in amounts), _ZERO) for n in range(4)))


def totals_by_class(some: Iterable[Payer]) -> list[Total]:
    """In alphabetical order, and last those who have no class."""
    groups: dict[str, list[Payer]] = {}
    for payer in some:
        groups.setdefault(payer.registration.fee_class, []).append(payer)
    names = sorted(alphabet.by_name(groups, str), key=lambda name: not name)
    return [total(name or _("No class"), groups[name]) for name in names]


def as_seen(listed: Iterable[Payer], seen: Collection[str]) -> list[Payer]:
    """The payers with these values of `Payer.seen`. Call it under the lock, and it refuses if any has changed."""
    wanted = set(seen)
    if len(found := [payer for payer in listed if payer.seen in wanted]) != len(wanted):
        raise Refused(
            _("Nothing was changed, since a fee or a payment has changed at another desk. Look again.")
        )
    return found


def mark(payer: Payer, *, paid: bool) -> None:
    registration = payer.registration
    if payer.entry and not registration.pk:
        registration = registrations.for_entry(payer.entry)
    registrations.mark_paid(registration, paid=paid)


def give_class(tournament: Tournament, some: Sequence[Payer], name: str, *, is_late: bool = False) -> None:
    """Give these payers a class at its present price, or no class for "". They were read under the lock."""
    with changing(tournament, None):
        chosen = fee_classes.named(tournament, name)
        if name and not chosen and some:
            message = _("%(tournament)s has no fee class “%(name)s”.")
            raise Refused(message % {"tournament": tournament.section_name or tournament.name, "name": name})
        for payer in some:
            own, fee = payer.registration, fee_classes.price(chosen, is_late=is_late) if chosen else None
            own.fee_class = name
            # A mark from before there was a fee means that the fee has been paid, whatever it is.
            is_bare_mark = own.paid and not own.amount_paid
            _set_amounts(own, fee, (fee or _ZERO) if is_bare_mark else own.amount_paid)
        _save([payer.registration for payer in some])


def set_amounts(payer: Payer, fee: Decimal | None, amount_paid: Decimal) -> None:
    """Record a fee of the payer's own, a part payment or a refund. The payer was read under the lock."""
    own = payer.registration
    if own.amount_paid and not amount_paid:
        own.paid = False
    _set_amounts(own, fee, amount_paid)
    _save([own])


def _set_amounts(registration: Registration, fee: Decimal | None, amount_paid: Decimal) -> None:
    registration.fee, registration.amount_paid = fee, amount_paid
    if fee is not None and (fee or amount_paid):
        registration.paid = amount_paid >= fee


def _save(changed: Sequence[Registration]) -> None:
    """One statement for each set of values, since a whole field may be given a class at once."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for each in changed:
        if each.pk:
            groups.setdefault(tuple(getattr(each, name) for name in _COLUMNS), []).append(each.pk)
    for values, ids in groups.items():
        Registration.objects.filter(pk__in=ids).update(**dict(zip(_COLUMNS, values, strict=True)))
    Registration.objects.bulk_create(each for each in changed if not each.pk)
