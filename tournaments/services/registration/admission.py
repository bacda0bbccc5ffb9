"""Takes registrations and turns them into entries. Every place is counted and given under the tournament's lock."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.messages import summaries
from tournaments.models import (
    MAX_ENTRIES,
    Entry,
    HistoryEntry,
    PlayerRequest,
    PrivateLink,
    Registration,
    Tournament,
    User,
)
from tournaments.models.details import DETAILS, PlayerDetails
from tournaments.services import outbox
from tournaments.services.input_validation import clean
from tournaments.services.participants import entries
from tournaments.services.refusals import InvalidFields, Locked, Refused
from tournaments.services.registration import entry_limits, fee_classes, registrations, terms
from tournaments.services.sections import held_with
from tournaments.services.storage.writer import changing
from trf_io._internal import Identity, People, are_same, fold

State = Registration.State

MOST_IN_LINE = MOST_GONE = MAX_ENTRIES
SENT_TWICE_WITHIN = timedelta(minutes=10)
_ENDED_STATES = (State.CANCELLED, State.DECLINED)


@transaction.atomic
def set_terms(tournament: Tournament, changes: Mapping[str, Any], *, by: User | None) -> None:
    """Change the terms, and give out the free places under them, in every section that shares them."""
    typed = clean(Tournament, changes, terms.FIELDS)
    with changing(tournament, by) as change:
        after = {name: value for name, value in typed.items() if value != getattr(tournament, name)}
        opens, closes = (after.get(name, getattr(tournament, name)) for name in terms.FIELDS[1:3])
        if opens and closes and closes <= opens:
            raise Refused(_("The deadline must come after the opening."), "registration_closes")
        if after:
            vars(tournament).update(after)
            tournament.save(update_fields=after)
            change.note("registration.terms", summaries.TERMS_CHANGED())
        fill_places(tournament)
    for section in held_with(tournament):  # only now do they have the new terms
        if section != tournament:
            with changing(section, by):
                fill_places(section)


def clean_values(details: Mapping[str, Any], contact: Mapping[str, Any]) -> dict[str, Any]:
    """The values to store, or a refusal that names every field at fault."""
    values: dict[str, Any] = {}
    errors: dict[str, str] = {}
    for name, value in {**details, **contact}.items():
        try:
            one = {name: value}
            values |= (
                registrations.clean_contact(one) if name in contact else clean(Registration, one, DETAILS)
            )
        except Refused as refusal:
            errors[name] = str(refusal)
    if errors:
        raise InvalidFields(errors)
    return values


def register(
    tournament: Tournament,
    details: Mapping[str, Any],
    contact: Mapping[str, Any],
    *,
    form_token: str = "",
    fee_class: str = "",
) -> Registration:
    """Store a registration, if it is within the limits and the player is in no section yet.

    `form_token` is a secret that identifies the submitted form, so that a double click returns the same registration.
    """
    values = clean_values({"name": "", **details}, contact)
    new = Registration(
        tournament=tournament, form_token=form_token, folded_name=fold(values["name"]), **values
    )
    listed = entry_limits.listed_rating(tournament, new)
    if listed and not new.rating:  # it is what lets them in, so the desk must see it
        new.rating = values["rating"] = listed
    with changing(tournament, None):
        recent = registrations.of(tournament).filter(registered_at__gt=timezone.now() - SENT_TWICE_WITHIN)
        for same in recent.filter(form_token=form_token, **values) if form_token else ():
            if registrations.state_of(same) not in _ENDED_STATES:
                return same
        if terms.window(tournament) is not terms.Window.OPEN:
            raise Locked(_("Registration is closed."))
        if objections := entry_limits.objections(tournament, new, listed):
            raise entry_limits.OutsideLimits(objections)
        twin = _find_duplicate(tournament, new)
        if twin is None:
            if tournament.registrations.filter(state__in=Registration.IN_LINE).count() >= MOST_IN_LINE:
                raise Refused(_("The waiting list is full."))
            fee_classes.charge(new, fee_class)
            new.state = State.WAITING
            new.save()
            fill_places(tournament)
            return registrations.renew_link(new)
        known = twin if isinstance(twin, Registration) else Registration.objects.filter(entry=twin.pk).first()
        if known and known.email.lower() == new.email.lower():
            registrations.send_link(known)
    raise _already_registered(by_fide_id=bool(new.fide_id and new.fide_id == twin.fide_id))


def accept(registration: Registration, *, by: User | None, onto: int | None = None) -> None:
    """Enter the player. The organiser may go past the capacity and the order of the waiting list.

    `onto` is the id of the `namesake` entry that the organiser has confirmed as this player's.
    """
    with changing(registration.tournament, by):
        registration = registrations.reread(registration)
        if registration.entry is None:
            if registration.state == State.CANCELLED:
                raise Refused(_("%(name)s has withdrawn the registration.") % {"name": registration.name})
            entry = namesake(registration)
            if entry is None and terms.is_field_fixed(registration.tournament):
                message = _(
                    "%(name)s was not accepted, since the schedule is published. Give them a number in it."
                )
                raise Locked(message % {"name": registration.name})
            if entry is None and not terms.has_round_left(registration.tournament):
                message = _("%(name)s was not accepted, since no round is left to play.")
                raise Locked(message % {"name": registration.name})
            if entry and entry.pk != onto:
                message = _(
                    "%(name)s is already entered. Accepting gives whoever registered a private link to that "
                    "entry, with its birth date and IDs. Choose “Same player” if you are sure of them."
                )
                raise Refused(message % {"name": entry.name})
            _enter(registration, by, entry)
            registrations.send_link(registration)


def namesake(registration: Registration) -> Entry | None:
    """The entry that may be this player, if the desk has typed them in meanwhile.

    Only a person decides that they are the same.
    """
    return namesakes(registration.tournament, [registration]).get(registration.pk)


def namesakes(tournament: Tournament, waiting: Iterable[Registration]) -> dict[int, Entry]:
    """The `namesake` entry of each registration that has one, by the registration's id."""
    entered = People(tournament.entries.all())
    found = {registration.pk: same for registration in waiting if (same := entered.same_as(registration))}
    held = set(tournament.registrations.values_list("entry", flat=True)) if found else set()
    return {pk: entry for pk, same in found.items() for entry in reversed(same) if entry.pk not in held}


def turn_away(registration: Registration, state: Registration.State) -> None:
    """End a waiting registration: declined by the organiser, or cancelled by the player."""
    with changing(registration.tournament, None):
        registration = registrations.reread(registration)
        if registration.state in Registration.IN_LINE:
            Registration.objects.filter(pk=registration.pk).update(state=state)
            registrations.send_link(registration)
            fill_places(registration.tournament)
            _delete_oldest_ended(registration.tournament)
        elif registration.entry:
            raise Refused(_("%(name)s is already entered.") % {"name": registration.name})


def fill_places(tournament: Tournament) -> None:
    """Give the free places to those who have waited longest. The caller holds the tournament's lock."""
    waiting = registrations.of(tournament).filter(state=State.WAITING)
    for registration in waiting[: terms.free_places(tournament) if terms.has_round_left(tournament) else 0]:
        registration.state = State.PENDING
        registration.save(update_fields=["state"])
        if terms.accepts_automatically(tournament):
            # One who cannot be entered as they are stays in the queue, where the organiser sees why.
            with suppress(Refused):
                _enter(registration, None)
        registrations.send_link(registration)


def _enter(registration: Registration, by: User | None, entry: Entry | None = None) -> None:
    """Make the registration's entry, or give it the `entry` that the desk has typed in."""
    details = {name: getattr(registration, name) for name in DETAILS}
    revision: int | None
    if entry is None:
        entry = entries.add(registration.tournament, details, by=by, registration=registration)
        revision = registration.tournament.revision
    else:
        revision = _revision_that_added(entry)
        if more := {name: value for name, value in details.items() if value and not getattr(entry, name)}:
            registration.requests.filter(kind=PlayerRequest.Kind.DETAILS).delete()
            registration.requests.create(kind=PlayerRequest.Kind.DETAILS, details=more)
    give_entry(registration, entry, revision)


def give_entry(registration: Registration, entry: Entry, revision: int | None) -> None:
    """Accept the registration as this entry, until the action with that revision is undone."""
    Registration.objects.filter(pk=registration.pk).update(
        entry=entry,
        state=State.ACCEPTED,
        entered_in_revision=revision,
        state_before_entry=registrations.state_of(registration),
    )


def _revision_that_added(entry: Entry) -> int | None:
    """The revision of the action that added the entry. None if it came with an import or a save, and so has none."""
    added = HistoryEntry.objects.filter(
        tournament=entry.tournament_id, action__in=("entry.add", "entry.substitute")
    )
    newest_first = added.values_list("revision", "data")
    return next((revision for revision, data in newest_first if entry.pk in data.get("entries", ())), None)


def _delete_oldest_ended(tournament: Tournament) -> None:
    """Delete the oldest declined and cancelled registrations beyond MOST_GONE.

    The limit on waiting registrations does not bound these.
    """
    gone = tournament.registrations.filter(
        state__in=_ENDED_STATES, entry=None, paid=False, amount_paid=0
    ).order_by("-pk")
    if oldest := dict(gone.values_list("pk", "link")[MOST_GONE:]):
        Registration.objects.filter(pk__in=oldest).delete()
        PrivateLink.objects.filter(pk__in=oldest.values()).delete()


def _find_duplicate(tournament: Tournament, new: Registration) -> PlayerDetails | None:
    """The entry or waiting registration that the new one duplicates, in any section of a congress.

    It goes by name and FIDE ID alone: an answer that depended on a birth date would give that date away.
    """
    columns = ("tournament", "name", "fide_id")
    sections = held_with(tournament)
    in_line = Registration.objects.filter(tournament__in=sections, state__in=Registration.IN_LINE)
    entered = Entry.objects.filter(tournament__in=sections)
    others: list[PlayerDetails] = [*entered.only(*columns), *in_line.only(*columns, "email")]
    public = Identity(new.name, new.fide_id)
    return next((other for other in others if are_same(public, Identity(other.name, other.fide_id))), None)


def _already_registered(*, by_fide_id: bool) -> Refused:
    """The refusal of a duplicate.

    It is the same whether or not the player has withdrawn, or gave this address: anyone can fill in the form.
    """
    sentences = [
        _("A player with this FIDE ID is already registered.")
        if by_fide_id
        else _("This name is already registered."),
        _(
            "If that is you and you have withdrawn, ask to come back by your private link, or speak to the arbiter."
        ),
    ]
    if outbox.is_on():
        sentences.append(_("If you give the same e-mail address as before, the link is sent to it again."))
    if not by_fide_id:
        sentences.append(_("If it is someone else, add a middle name."))
    return Refused(" ".join(sentences), "fide_id" if by_fide_id else "name")
