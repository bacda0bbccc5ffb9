"""Adding, correcting and removing entries."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pairing import Result
from pairing._internal import Message
from tournaments.formats import Feature, format_of, offers
from tournaments.messages import summaries
from tournaments.models import MAX_ENTRIES, ClubPlayer, Entry, Record, Registration, Tournament, User
from tournaments.models.details import DETAILS, IDENTITY
from tournaments.models.entry import BOOKABLE_BYES, K_COLUMNS
from tournaments.services.club_list import club_players
from tournaments.services.input_validation import clean
from tournaments.services.participants import baku_group, forbidden_groups, pairing_numbers
from tournaments.services.participants.attendance import as_bookable_bye
from tournaments.services.participants.section_rules import SectionRules
from tournaments.services.people import clubs
from tournaments.services.rating_lists import k_factors
from tournaments.services.rating_lists.rating_choice import Preference, RatingLists
from tournaments.services.refusals import Locked, Refused, RowsRefused
from tournaments.services.state.schedule import rounds_published
from tournaments.services.storage.writer import changing
from trf_io._internal import Identity, People, Person, fold

Details = Mapping[str, Any]


def admits_entries(tournament: Tournament) -> bool:
    return format_of(tournament).objection_to_entries(tournament) is None


def add(
    tournament: Tournament,
    details: Details,
    *,
    by: User | None,
    missed_rounds: Result = Result.ZERO_BYE,
    player: ClubPlayer | None = None,
    registration: Registration | None = None,
) -> Entry:
    """Enter one player. With a `player` of the club's list, what `details` leaves out is copied from there."""
    if player:
        details = {**club_players.details_for(player, tournament), **details}
    try:
        return add_many(
            tournament,
            [details],
            by=by,
            missed_rounds=missed_rounds,
            players=[player],
            registration=registration,
        )[0]
    except RowsRefused as refusal:
        raise refusal.rows[0] from None


def pick(
    tournament: Tournament,
    players: Sequence[ClubPlayer],
    *,
    by: User | None,
    missed_rounds: Result = Result.ZERO_BYE,
) -> list[Entry]:
    """Enter these players of the club's list, all or none."""
    rows = [club_players.details_for(player, tournament) for player in players]
    return add_many(tournament, rows, by=by, missed_rounds=missed_rounds, players=players)


def review(tournament: Tournament, rows: Sequence[Details]) -> dict[int, Refused]:
    """The refusal that `add_many` would give for each bad row, by index."""
    return _build_entries(tournament, rows, list(tournament.entries.all()))[1]


def add_many(
    tournament: Tournament,
    rows: Sequence[Details],
    *,
    by: User | None,
    missed_rounds: Result = Result.ZERO_BYE,
    players: Sequence[ClubPlayer | None] = (),
    registration: Registration | None = None,
) -> list[Entry]:
    """Enter all of the rows or none. After round 1 they are late entries, with byes for missed rounds.

    A late entry is checked in, since the desk enters them on arrival (C.04.2 2.4). One who comes from a
    `registration` is not, since they may not be at the venue.
    """
    missed_rounds = as_bookable_bye(missed_rounds)
    lists = RatingLists(Preference.of(tournament))  # read before the lock is taken
    lists.preload({fide_id for row in rows if isinstance(fide_id := row.get("fide_id"), int)})
    published = [k_factors.of_new_entry(lists, row) for row in rows[:MAX_ENTRIES]]
    with changing(tournament, by) as change:
        if objection := format_of(tournament).objection_to_entries(tournament):
            raise Locked(objection)
        first_round = rounds_published(tournament) + 1
        listed = list(tournament.entries.all())
        arrivals, refused = _build_entries(tournament, rows, listed, players, registration)
        if refused:
            message = ngettext("%(count)d row needs fixing.", "%(count)d rows need fixing.", len(refused))
            raise RowsRefused(message % {"count": len(refused)}, refused)
        if not arrivals:
            return []
        for entry, its_k_factors in zip(arrivals, published, strict=True):
            vars(entry).update(its_k_factors)
            entry.first_round, entry.checked_in = first_round, first_round > 1 and not registration
        club_players.link_entries(tournament, arrivals)
        if offers(tournament, Feature.SCHEDULE) and pairing_numbers.is_frozen(tournament):
            pairing_numbers.renumber([*listed, *arrivals])  # so that no drawn number moves
        else:
            pairing_numbers.renumber(pairing_numbers.insert_by_start_order(listed, arrivals))
        Entry.objects.bulk_create(arrivals)
        forbidden_groups.follow_clubs(tournament, arrivals)
        if missed_rounds is not Result.ZERO_BYE:
            Record.objects.bulk_create(
                Record(tournament=tournament, entry=entry, round_number=number, result=missed_rounds)
                for entry in arrivals
                for number in range(1, first_round)
            )
        count = len(arrivals)
        summary = (
            summaries.ENTERED_MANY(count=count) if count > 1 else summaries.ENTERED(name=arrivals[0].name)
        )
        summary = SectionRules(tournament).as_overruled(summary, arrivals)
        change.note("entry.add", summary, entries=[entry.pk for entry in arrivals])
    return arrivals


def enter_at_number(
    tournament: Tournament,
    details: Details,
    tpn: int,
    *,
    player: ClubPlayer | None = None,
    registration: Registration | None = None,
) -> Entry:
    """Enter one player at a TPN that is free, checked in like a late entry. The caller holds the lock, and notes it."""
    if player:
        details = {**club_players.details_for(player, tournament), **details}
    arrivals, refused = _build_entries(
        tournament, [details], list(tournament.entries.all()), [player], registration
    )
    if refused:
        raise refused[0]
    [entry] = arrivals
    vars(entry).update(k_factors.of_new_entry(RatingLists(Preference.of(tournament)), details))
    entry.tpn, entry.checked_in = tpn, not registration
    club_players.link_entries(tournament, arrivals)
    entry.save()
    return entry


def edit(entry: Entry, changes: Details, *, by: User | None) -> Entry:
    """Correct an entry. Its TPN moves with the correction until round 4 is published (C.04.2 2.3)."""
    typed = clean(Entry, changes, DETAILS, stored=entry)
    tournament = entry.tournament
    with changing(tournament, by) as change:
        change.reload(entry)
        after = {name: value for name, value in typed.items() if value != getattr(entry, name)}
        if not after:
            return entry
        others = list(tournament.entries.exclude(pk=entry.pk))
        corrected = copy(entry)
        new_k_factors = k_factors.after_correction(RatingLists(Preference.of(tournament)), entry, after)
        vars(corrected).update(after | new_k_factors)
        corrected.folded_name = fold(corrected.name)
        if after.keys() & IDENTITY:
            _check_is_new(corrected, People(others), before=entry)
        clubs.lock(tournament.club_id)  # before any entry is written, as in a merge on the club's list
        has_moved = pairing_numbers.start_order(corrected) != pairing_numbers.start_order(entry)
        if has_moved and not pairing_numbers.is_frozen(tournament):
            order = pairing_numbers.insert_by_start_order(others, [corrected])
            with baku_group.preserve_groups(tournament, [entry.pk]):
                pairing_numbers.renumber(order)
        corrected.save(update_fields=[*after, *new_k_factors, "folded_name"])
        club_players.follow_correction(corrected, after)
        if "club_name" in after:
            forbidden_groups.follow_clubs(tournament, [corrected])
        before = {name: getattr(entry, name) for name in after}
        summary = summaries.ENTRY_CORRECTED(name=corrected.name)
        change.note("entry.edit", summary, entry=entry.pk, before=before, after=after)
        return change.reload(entry)


def edit_many(
    tournament: Tournament, changes: Mapping[int, Details], *, by: User | None, summary: Message
) -> None:
    """Correct entries, by their ids, as one action. TPNs move with them until round 4 is published (C.04.2 2.3)."""
    typed = {pk: clean(Entry, details, (*DETAILS, *K_COLUMNS)) for pk, details in changes.items()}
    with changing(tournament, by) as change:
        listed = list(tournament.entries.all())
        old_order = {entry.pk: pairing_numbers.start_order(entry) for entry in listed}
        corrected = [entry for entry in listed if typed.get(entry.pk)]
        if not corrected:
            return
        clubs.lock(tournament.club_id)  # before any entry is written, as in a merge on the club's list
        people = People(entry for entry in listed if not typed.get(entry.pk))
        lists = RatingLists(Preference.of(tournament))
        for entry in corrected:
            before = Identity.of(entry)
            typed[entry.pk] |= k_factors.after_correction(lists, entry, typed[entry.pk])
            vars(entry).update(typed[entry.pk])
            entry.folded_name = fold(entry.name)
            if typed[entry.pk].keys() & IDENTITY:
                _check_is_new(entry, people, before)
            people.add(entry)
            entry.save(update_fields=[*typed[entry.pk], "folded_name"])
            club_players.follow_correction(entry, typed[entry.pk].keys() - K_COLUMNS)
        movers = {
            entry.pk: entry
            for entry in corrected
            if pairing_numbers.start_order(entry) != old_order[entry.pk]
        }
        if movers and not pairing_numbers.is_frozen(tournament):
            order = pairing_numbers.insert_by_start_order(
                [e for e in listed if e.pk not in movers], list(movers.values())
            )
            with baku_group.preserve_groups(tournament, movers):
                pairing_numbers.renumber(order)
        forbidden_groups.follow_clubs(
            tournament, [entry for entry in corrected if "club_name" in typed[entry.pk]]
        )
        change.note("entry.edit_many", summary, entries=[entry.pk for entry in corrected])


def remove(entry: Entry, *, by: User | None) -> None:
    """Delete an entry that has never been paired."""
    tournament = entry.tournament
    with changing(tournament, by) as change:
        change.reload(entry)
        paired = entry.records.exclude(result__in=BOOKABLE_BYES).order_by("round_number").first()
        if paired:
            if tournament.rounds.filter(number=paired.round_number, state="draft").exists():
                message = _("%(name)s is in the draft of round %(round)d. Discard the draft first.")
            elif offers(tournament, Feature.SCHEDULE):
                message = _(
                    "%(name)s is in the published schedule. Withdraw them, give their number to a substitute, "
                    "or take the schedule back."
                )
            else:
                message = _("%(name)s was paired in round %(round)d, and can only be withdrawn.")
            raise Locked(message % {"name": entry.name, "round": paired.round_number})
        with baku_group.preserve_groups(tournament):
            Entry.objects.filter(pk=entry.pk).delete()
            pairing_numbers.renumber(list(tournament.entries.only("tpn", "tournament")))
        change.note("entry.remove", summaries.REMOVED(name=entry.name), entry=entry.pk)


def _check_room(count: int) -> None:
    if count > MAX_ENTRIES:
        message = ngettext(
            "A tournament holds at most %(limit)d player, and this would make %(count)d.",
            "A tournament holds at most %(limit)d players, and this would make %(count)d.",
            MAX_ENTRIES,
        )
        raise Refused(message % {"limit": MAX_ENTRIES, "count": count})


def _build_entries(
    tournament: Tournament,
    rows: Sequence[Details],
    listed: Sequence[Entry],
    players: Sequence[ClubPlayer | None] = (),
    registration: Registration | None = None,
) -> tuple[list[Entry], dict[int, Refused]]:
    """Unsaved entries for the valid rows, and the refusal of each other row by its index."""
    _check_room(len(listed) + len(rows))
    people = People(listed)
    picked = {index: player for index, player in enumerate(players) if player}
    entered = {entry.player_id: entry for entry in listed}
    arrivals, refused = [], {}
    for index, row in enumerate(rows):
        try:
            details = clean(Entry, {"name": "", **row}, DETAILS, stored=picked.get(index, registration))
            entry = Entry(tournament=tournament, **details)
            entry.folded_name = fold(entry.name)
            if index in picked:
                entry.player_id = picked[index].pk
                if (same := entered.setdefault(entry.player_id, entry)) is not entry:
                    raise Refused(_("%(name)s is already entered.") % {"name": same.name}, "name")
            _check_is_new(entry, people)
        except Refused as refusal:
            refused[index] = refusal
        else:
            arrivals.append(entry)
            people.add(entry)
    return arrivals, refused


def _check_is_new(entry: Entry, people: People[Entry], before: Person | None = None) -> None:
    """Refuse a player who would be entered twice. `before` is the entry as it was, if this is a correction."""
    for twin in people.newly_same_as(entry, before):
        found = _("%(name)s is already entered.") if twin.pk else _("%(name)s is in this list twice.")
        raise club_players.duplicate_refusal(entry, twin, found)
