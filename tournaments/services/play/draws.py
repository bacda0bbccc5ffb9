"""Giving the players their numbers in a format with a schedule (C.05 Annex 2). The numbers are the TPNs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from secrets import SystemRandom

from django.utils.translation import gettext as _

from pairing._internal import RESTRICTED_FIELDS, Message, listed, restricted_draw
from tournaments.formats import Feature, format_of, require
from tournaments.messages import summaries
from tournaments.models import MAX_ROUNDS, Entry, Tournament, User
from tournaments.services.participants import entries, pairing_numbers, start_list
from tournaments.services.refusals import InvalidFields, Locked, Refused
from tournaments.services.storage.writer import changing


def absent(tournament: Tournament) -> list[Entry]:
    """Those who have withdrawn or not checked in. A schedule has no place for them."""
    needs_check_in = tournament.check_in_required
    return [e for e in tournament.entries.all() if e.is_withdrawn or (needs_check_in and not e.checked_in)]


def obstacles(tournament: Tournament) -> list[str]:
    """Why the numbers cannot be drawn, nor the schedule published."""
    found, players = [], tournament.entries.count()
    if players < 2:
        found.append(_("Pairing needs at least two players."))
    elif not format_of(tournament).round_count(tournament):
        found.append(
            _(
                "That would be more than %(limit)d rounds. Choose fewer cycles, a smaller field or another format."
            )
            % {"limit": MAX_ROUNDS}
        )
    if names := [entry.name for entry in absent(tournament)]:
        message = _(
            "Withdrawn or not checked in: %(names)s. Everyone listed gets a number, so remove those who do not play."
        )
        found.append(message % {"names": "; ".join(names)})
    return found


def remove_absent(tournament: Tournament, *, by: User | None, seen: Collection[str]) -> None:
    """Remove all who are absent, each as an action that can be undone. `seen` has the ids that the desk showed."""
    with changing(tournament, by):
        _check_is_unpublished(tournament)
        found = absent(tournament)
        if {str(entry.pk) for entry in found} != set(seen):
            raise Refused(_("Who is absent has just changed. Nobody was removed: look again."))
        for entry in found:
            entries.remove(entry, by=by)


def objection_to_restricted_lot(field: Sequence[Entry]) -> str | None:
    """Why this field cannot have the restricted draw. That does not depend on chance."""
    if len(field) not in RESTRICTED_FIELDS:
        return _("The restricted draw is for 9 to 24 players.")
    if not restricted_draw([entry.federation for entry in field], SystemRandom()):
        return _(
            "FIDE’s groups of numbers cannot keep all these federations apart. "
            "Draw by lot, or type in the numbers."
        )
    return None


def by_lot(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Draw the numbers at random. The history records each draw."""
    _draw(
        tournament,
        lambda field: SystemRandom().sample(field, len(field)),
        summaries.NUMBERS_BY_LOT(),
        by,
        seen,
    )


def by_restricted_lot(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    """Draw the numbers so that players of one federation do not meet in the last three rounds."""

    def order(field: list[Entry]) -> list[Entry]:
        if objection := objection_to_restricted_lot(field):
            raise Refused(objection)
        numbers = restricted_draw([entry.federation for entry in field], SystemRandom())
        assert numbers is not None
        return [
            entry for _number, entry in sorted(zip(numbers, field, strict=True), key=lambda each: each[0])
        ]

    _draw(tournament, order, summaries.NUMBERS_BY_RESTRICTED_LOT(), by, seen)


def by_rating(tournament: Tournament, *, by: User | None, seen: str | None = None) -> None:
    _draw(
        tournament,
        lambda field: sorted(field, key=pairing_numbers.start_order),
        summaries.NUMBERS_BY_RATING(),
        by,
        seen,
    )


def as_typed(
    tournament: Tournament, numbers: Mapping[int, int | None], *, by: User | None, seen: str | None = None
) -> None:
    """Store the numbers from a draw in the hall, given by entry id. A wrong one is refused as `number_ID`."""

    def order(field: list[Entry]) -> list[Entry]:
        holders: dict[int, Entry] = {}
        errors = {}
        for entry in field:
            number = numbers.get(entry.pk)
            if number is None or not 1 <= number <= len(field):
                errors[f"number_{entry.pk}"] = _("Give a number from 1 to %(last)d.") % {"last": len(field)}
            elif (holder := holders.setdefault(number, entry)) is not entry:
                errors[f"number_{entry.pk}"] = _("%(name)s has this number too.") % {"name": holder.name}
        if errors:
            raise InvalidFields(errors)
        return [holders[number] for number in sorted(holders)]

    _draw(tournament, order, summaries.NUMBERS_TYPED(), by, seen)


def check_can_draw(tournament: Tournament, seen: str | None) -> None:
    """Refuse unless numbers can be drawn now, for the list that the desk showed. The caller holds the lock."""
    _check_is_unpublished(tournament)
    if seen not in (None, start_list.digest(tournament)):
        raise Refused(
            _("The players or their numbers have just changed. Nothing was done: look at them first.")
        )
    if found := obstacles(tournament):
        raise Refused(listed(found, " "))


def _check_is_unpublished(tournament: Tournament) -> None:
    require(tournament, Feature.SCHEDULE)
    if tournament.rounds.exists():
        raise Locked(_("The schedule is already published."))


def _draw(
    tournament: Tournament,
    order: Callable[[list[Entry]], list[Entry]],
    summary: Message,
    by: User | None,
    seen: str | None,
) -> None:
    with changing(tournament, by) as change:
        check_can_draw(tournament, seen)
        field = order(list(tournament.entries.all()))
        pairing_numbers.renumber(field)
        start_list.mark_confirmed(tournament)
        tournament.planned_rounds = format_of(tournament).round_count(tournament)
        tournament.save(update_fields=["planned_rounds"])
        change.note("numbers.draw", summary, entries=[entry.pk for entry in field])
