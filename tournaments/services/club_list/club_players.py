"""Searches and changes a club's list of players. Entries copy a player's details, so no edit here alters an event."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Club, ClubPlayer, Entry, Tournament
from tournaments.models.club_player import LISTED_DETAILS
from tournaments.models.details import DETAILS, IDENTITY
from tournaments.models.rating_list import RatingKind, RatingSource
from tournaments.services import alphabet, row_locks
from tournaments.services.club_list.rating_kinds import COLUMNS, RatingKinds
from tournaments.services.input_validation import clean
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.people import clubs
from tournaments.services.rating_lists.rating_choice import Preference
from tournaments.services.refusals import Refused, RowsRefused
from trf_io._internal import (
    Identity,
    People,
    Person,
    are_same,
    differ,
    fold,
    name_key,
    name_words,
    share_an_id,
)

_P = TypeVar("_P", bound=Person)

Details = Mapping[str, Any]

RATINGS = ("rating", *COLUMNS.values())
_STORED_FIELDS = (*LISTED_DETAILS, "folded_name", "search_text", "edited_by_club")


def matching(club: Club, typed: str) -> QuerySet[ClubPlayer]:
    """The players whose name or IDs hold every typed word, in any order, case, accents or script."""
    return club.players.filter(*(Q(search_text__contains=word) for word in Search(typed).words))


def search(club: Club, text: str, limit: int) -> list[ClubPlayer]:
    """Suggestions for a search box. Names that start with the text come first."""
    if not (words := Search(text).words):
        return []
    later = Case(When(search_text__startswith=words[0], then=0), default=1)
    found: QuerySet[ClubPlayer] = matching(club, text).annotate(later=later)
    return alphabet.SortedRows(found, "later", "name")[:limit]


def details_for(player: ClubPlayer, tournament: Tournament) -> dict[str, Any]:
    """The player's details for a new entry, with the ratings that suit the tournament."""
    fide = getattr(player, COLUMNS[Preference.of(tournament).kind]) or player.fide_rating
    by_fide = tournament.rating_source == RatingSource.FIDE
    rating = (fide or player.rating) if by_fide else (player.rating or fide)
    return {name: getattr(player, name) for name in DETAILS} | {"rating": rating, "fide_rating": fide}


def add(club: Club, details: Details) -> ClubPlayer:
    player = _with_search_columns(
        ClubPlayer(club=club, edited_by_club=True, **_clean({"name": "", **details}))
    )
    with transaction.atomic():
        clubs.lock(club.pk)
        _check_is_new(player)
        player.save()
    return player


def edit(player: ClubPlayer, changes: Details) -> ClubPlayer:
    typed = clean(ClubPlayer, changes, LISTED_DETAILS, stored=player)
    with transaction.atomic():
        clubs.lock(player.club_id)
        [fresh] = reread([player])
        after = {name: value for name, value in typed.items() if value != getattr(fresh, name)}
        before = Identity.of(fresh)
        vars(fresh).update(after, edited_by_club=True)
        if after.keys() & IDENTITY:
            _check_is_new(fresh, before)
        store(fresh)
    return fresh


def remove(player: ClubPlayer) -> None:
    """Take a player off the list. Their entries stay as they are."""
    ClubPlayer.objects.filter(pk=player.pk).delete()


@transaction.atomic
def unlink_entry(player: ClubPlayer, entry_id: int) -> ClubPlayer:
    """Unlink an entry that was wrongly taken for this player's, and give it a new player on the list."""
    clubs.lock(player.club_id)
    entry = player.entries.select_related("tournament").filter(pk=entry_id).first()
    if entry is None:
        raise Refused(_("That entry no longer belongs to this player."))
    other = _from_entry(entry, RatingKinds(entry.tournament))
    other.not_same_as = [player.pk]
    other.save()
    Entry.objects.filter(pk=entry.pk).update(player=other)
    return other


@dataclass
class PasteOutcome:
    """What pasting a list of players would do to the club's list, by the index of each row."""

    new: dict[int, ClubPlayer] = field(default_factory=dict)
    known: dict[int, ClubPlayer] = field(default_factory=dict)  # as they would be after the update
    replaced: dict[int, dict[str, Any]] = field(default_factory=dict)  # their old values, where those change
    refused: dict[int, Refused] = field(default_factory=dict)


def review(club: Club, rows: Sequence[Details]) -> PasteOutcome:
    """Work out what pasting these rows would do, without writing.

    A row updates the player whom it matches. An empty cell wipes nothing, and a name is never replaced.
    """
    listed, outcome = People(club.players.all()), PasteOutcome()
    pasted: People[ClubPlayer] = People()
    taken: set[int] = set()
    for index, row in enumerate(rows):
        try:
            typed = _with_search_columns(
                ClubPlayer(club=club, edited_by_club=True, **_clean({"name": "", **row}))
            )
            found = _matches(listed, typed)
            if pasted.same_as(typed) or (len(found) == 1 and found[0].pk in taken):
                raise Refused(_("%(name)s is in this list twice.") % {"name": typed.name})
            if len(found) > 1:
                message = _("Several of the club’s players could be %(name)s. Add an ID or a birth date.")
                raise Refused(message % {"name": typed.name})
        except Refused as refusal:
            outcome.refused[index] = refusal
            continue
        pasted.add(typed)
        if found:
            taken.add(found[0].pk)
            outcome.known[index] = copy(found[0])
            outcome.replaced[index] = _copy_details(outcome.known[index], typed, replacing=LISTED_DETAILS)
        else:
            outcome.new[index] = typed
    return outcome


@transaction.atomic
def add_or_update(club: Club, rows: Sequence[Details]) -> PasteOutcome:
    """Add or update a player for each row, as `review` shows it. If any row is refused, nothing is stored."""
    clubs.lock(club.pk)
    outcome = review(club, rows)
    if count := len(outcome.refused):
        message = ngettext("%(count)d row needs fixing.", "%(count)d rows need fixing.", count)
        raise RowsRefused(message % {"count": count}, outcome.refused)
    ClubPlayer.objects.bulk_create(outcome.new.values())
    for index, player in outcome.known.items():
        if outcome.replaced[index] or not player.edited_by_club:
            player.edited_by_club = True
            store(player)
    return outcome


@transaction.atomic
def fill_from(tournament: Tournament, *, with_ratings: bool) -> tuple[int, int]:
    """Add an event's entries to the list, and fill in missing details. Returns how many were added and updated."""
    # Lock the tournament without `changing`: linking entries to the club's list does not belong in its history.
    row_locks.lock_tournaments([tournament.pk])
    clubs.lock(tournament.club_id)
    entries = list(tournament.entries.all())
    unlinked = [entry for entry in entries if entry.player_id is None]
    added, updated = link_entries(tournament, entries), 0
    Entry.objects.bulk_update(unlinked, ["player"], batch_size=500)
    kinds = RatingKinds(tournament)
    # A rapid or blitz event is seeded by ratings of that kind, which must not replace the list's standard `rating`.
    ratings = RATINGS if kinds.usual is RatingKind.STANDARD else tuple(COLUMNS.values())
    replacing = ratings if with_ratings else ()
    for entry in entries:
        if entry.player and _copy_details(
            entry.player, _from_entry(entry, kinds, entry.player), replacing=replacing
        ):
            store(entry.player)
            updated += 1
    return len(added), updated


@transaction.atomic
def fill_other_ratings(club_id: int, ratings: Mapping[int | None, int | None]) -> None:
    """Give these players, by id, the other rating if they have none.

    An entry holds one rating beside FIDE's, so a national rating that it is not paired on is kept here.
    """
    clubs.lock(club_id)
    lacking = ClubPlayer.objects.filter(club=club_id, rating=None).values_list("pk", flat=True)
    filled = [ClubPlayer(pk=pk, rating=ratings[pk]) for pk in lacking if ratings.get(pk)]
    ClubPlayer.objects.bulk_update(filled, ["rating"], batch_size=500)


@transaction.atomic(savepoint=False)
def link_entries(tournament: Tournament, entries: Sequence[Entry]) -> list[ClubPlayer]:
    """Set each entry's `player`, adding to the club's list whoever is not on it. Returns those added.

    The caller saves the entries.
    """
    entries = [entry for entry in entries if not entry.is_erased]
    clubs.lock(tournament.club_id)  # or two events would each add the same newcomer
    listed = _possible_matches(tournament.club_id, entries)
    matches = [_matches(listed, entry) for entry in entries]
    wanted = {entry.player_id for entry in entries} | {row.pk for rows in matches for row in rows}
    # Locked, so that none is removed before its entry is stored.
    players = ClubPlayer.objects.filter(club=tournament.club_id).select_for_update(no_key=True)
    by_id, own = players.order_by("pk").in_bulk(wanted - {None}), {entry.pk for entry in entries}
    # Nobody plays twice in one event.
    taken = {player for pk, player in tournament.entries.values_list("pk", "player") if pk not in own}
    taken |= {entry.player_id for entry in entries if entry.player_id}
    newcomers, kinds = [], RatingKinds(tournament)
    for entry, rows in zip(entries, matches, strict=True):
        player = by_id.get(entry.player_id or 0)
        if player is None and not tournament.is_sample:
            # If the name matches two people, link neither: a wrong link would expose someone else's data.
            free = [] if _are_several_people(rows) else [row.pk for row in rows if row.pk not in taken]
            if player := next(filter(None, map(by_id.get, free)), None):
                taken.add(player.pk)
            else:
                newcomers.append(player := _from_entry(entry, kinds))
        entry.player = player
    return ClubPlayer.objects.bulk_create(newcomers)


def follow_correction(entry: Entry, corrected: Collection[str]) -> None:
    """Carry an entry's correction over to the club's list, so that no typo stays there.

    A player who is known from this entry alone is corrected too. Otherwise the entry is linked anew, if it now
    describes someone else.
    """
    player = entry.player
    if player is None:
        return
    if not player.edited_by_club and not player.entries.exclude(pk=entry.pk).exists():
        fixed = _from_entry(entry, kinds := RatingKinds(entry.tournament))
        names = set(corrected) - {"fide_rating"}
        if "fide_rating" in corrected:
            names |= {"rating", COLUMNS[kinds.usual], COLUMNS[kinds.of(entry, None)]}
        vars(player).update({name: getattr(fixed, name) for name in names})
        store(player)
    elif IDENTITY.intersection(corrected) and not _is_still_player(player, entry, corrected):
        entry.player = None
        link_entries(entry.tournament, [entry])
        entry.save(update_fields=["player"])


def reread(players: Sequence[ClubPlayer]) -> list[ClubPlayer]:
    """Lock these players and read them again. Refuses if one has been removed."""
    rows = ClubPlayer.objects.select_for_update().order_by("pk")
    fresh = rows.in_bulk([player.pk for player in players])
    if gone := [player for player in players if player.pk not in fresh]:
        raise Refused(_("%(name)s has just been taken off the list.") % {"name": gone[0].name})
    return [fresh[player.pk] for player in players]


def store(player: ClubPlayer) -> None:
    """Save a player's details with their search columns."""
    _with_search_columns(player)
    ClubPlayer.objects.filter(pk=player.pk).update(**{name: getattr(player, name) for name in _STORED_FIELDS})


def duplicate_refusal(person: Person, twin: Person, found: str) -> Refused:
    """The refusal of someone who duplicates `twin`. `found` is the message that says where, with a `%(name)s`."""
    about = {"name": twin.name}
    if not share_an_id(person, twin):
        advice = _("If they are two people, tell them apart by name, ID or birth date.")
        return Refused(f"{found % about} {advice}", "name")
    if name_key(person.name) == name_key(twin.name):
        return Refused(found % about, "name")
    if person.fide_id and person.fide_id == twin.fide_id:
        return Refused(_("%(name)s has this FIDE ID.") % about, "fide_id")
    return Refused(_("%(name)s has this national ID.") % about, "national_id")


class _PlayerIdentity(NamedTuple):
    """The columns that identify a player. Whole rows of a long list are slow to read."""

    pk: int
    name: str
    fide_id: int | None
    national_id: str
    birth_date: str


def _possible_matches(
    club_id: int, people: Sequence[Person], *, but: int | None = None
) -> People[_PlayerIdentity]:
    """Those of the club's players who have the FIDE ID of one of these people, or a word of their names."""
    ids = {person.fide_id for person in people if person.fide_id}
    words = {word for person in people for word in name_words(person.name)}
    rows = ClubPlayer.objects.filter(club=club_id).exclude(pk=but or 0).order_by("pk")
    return People(
        _PlayerIdentity(*row)
        for folded, fide_id, *row in rows.values_list("folded_name", "fide_id", *_PlayerIdentity._fields)
        if fide_id in ids or not words.isdisjoint(name_words(folded))
    )


def _matches(listed: People[_P], person: Person) -> list[_P]:
    """The rows that count as this person. Of several, prefer the exact name, and then the same IDs and birth date."""
    found = listed.same_as(person)
    found = [row for row in found if fold(row.name) == fold(person.name)] or found
    return [row for row in found if Identity.of(row)[1:] == Identity.of(person)[1:]] or found


def _are_several_people(rows: Sequence[Person]) -> bool:
    return not all(are_same(one, other) for one, other in combinations(rows, 2))


def _clean(typed: Details) -> dict[str, Any]:
    return clean(ClubPlayer, typed, LISTED_DETAILS)


def _with_search_columns(player: ClubPlayer) -> ClubPlayer:
    """Fill in the columns that sorting and searching use, and return the player."""
    player.folded_name = fold(player.name)
    ids = (str(player.fide_id or ""), player.national_id)
    player.search_text = spellings_of(player.name, player.latin_name, *ids)
    return player


def _from_entry(entry: Entry, kinds: RatingKinds, player: ClubPlayer | None = None) -> ClubPlayer:
    """An unsaved club player with the entry's details. `player` is the entry's existing club player, if any."""
    details = {name: getattr(entry, name) for name in DETAILS}
    details[COLUMNS[kinds.of(entry, player)]] = details.pop("fide_rating")
    if entry.rating == entry.fide_rating:
        del details["rating"]  # it is only a copy of the FIDE rating, and would go stale
    return _with_search_columns(ClubPlayer(club_id=kinds.club_id, **details))


def _copy_details(player: ClubPlayer, source: ClubPlayer, *, replacing: Collection[str]) -> dict[str, Any]:
    """Copy what the player lacks, and what is to be replaced. Returns the old values."""
    replaced = {}
    for name in LISTED_DETAILS:
        old, new = getattr(player, name), getattr(source, name)
        if name == "name" or not new or (name == "birth_date" and old.startswith(new)):
            continue
        if old != new and (not old or name in replacing or (name == "birth_date" and new.startswith(old))):
            replaced[name] = old
            setattr(player, name, new)
    return replaced


def _is_still_player(player: ClubPlayer, entry: Entry, corrected: Collection[str]) -> bool:
    """Whether the corrected entry is still this player.

    Its name counts only if that was corrected, since after a merge it may differ.
    """
    return are_same(player, entry) or ("name" not in corrected and not differ(player, entry))


def _check_is_new(player: ClubPlayer, before: Person | None = None) -> None:
    """Refuse a player who counts as someone else on the list."""
    for twin in _possible_matches(player.club_id, [player], but=player.pk).newly_same_as(player, before):
        raise duplicate_refusal(player, twin, _("%(name)s is already on the list."))
