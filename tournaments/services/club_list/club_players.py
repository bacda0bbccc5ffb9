"""A club's list of players. An entry is a copy of one, so nothing done here rewrites an event."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Club, ClubPlayer, Entry, Tournament
from tournaments.models.club_player import LISTED_DETAILS
from tournaments.models.details import DETAILS, IDENTITY, PlayerDetails
from tournaments.models.rating_list import RatingKind, RatingSource
from tournaments.services.cleaning import clean
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.people import clubs
from tournaments.services.rating_lists.suiting import Wish
from tournaments.services.refusals import Refused, RowsRefused
from trf_io._names import fold

Details = Mapping[str, Any]

RATINGS = ("rating", "fide_rating", "rapid_rating", "blitz_rating")
_STORED = (*LISTED_DETAILS, "folded_name", "search_text", "is_tended")


def matching(club: Club, typed: str) -> QuerySet[ClubPlayer]:
    """Every word is in the name or an ID, in any order, case, accents or script."""
    return club.players.filter(*(Q(search_text__contains=word) for word in Search(typed).words))


def search(club: Club, text: str, limit: int) -> list[ClubPlayer]:
    """For a box that searches as one types: names that start with the text come first."""
    if not (words := Search(text).words):
        return []
    later = Case(When(search_text__startswith=words[0], then=0), default=1)
    return list(matching(club, text).order_by(later, "folded_name", "pk")[:limit])


def details_for(player: ClubPlayer, tournament: Tournament) -> dict[str, Any]:
    """What an entry copies, with the ratings that suit the event."""
    fide = getattr(player, _fide_column(tournament)) or player.fide_rating
    by_fide = tournament.rating_source == RatingSource.FIDE
    rating = (fide or player.rating) if by_fide else (player.rating or fide)
    return {name: getattr(player, name) for name in DETAILS} | {"rating": rating, "fide_rating": fide}


def add(club: Club, details: Details) -> ClubPlayer:
    player = _indexed(ClubPlayer(club=club, is_tended=True, **_clean({"name": "", **details})))
    with transaction.atomic():
        clubs.lock(club.pk)
        _check_is_new(player)
        player.save()
    return player


def edit(player: ClubPlayer, changes: Details) -> ClubPlayer:
    typed = _clean(changes)
    with transaction.atomic():
        clubs.lock(player.club_id)
        [fresh] = reread([player])
        after = {name: value for name, value in typed.items() if value != getattr(fresh, name)}
        vars(fresh).update(after, is_tended=True)
        if after.keys() & IDENTITY:
            _check_is_new(_indexed(fresh))
        store(fresh)
    return fresh


def remove(player: ClubPlayer) -> None:
    """From the list only: their entries stay as they are."""
    ClubPlayer.objects.filter(pk=player.pk).delete()


@transaction.atomic
def set_apart(player: ClubPlayer, entry_id: int) -> ClubPlayer:
    """An entry that was taken for this player's is someone else's, who gets a row of their own."""
    clubs.lock(player.club_id)
    entry = player.entries.select_related("tournament").filter(pk=entry_id).first()
    if entry is None:
        raise Refused(_("That entry no longer belongs to this player."))
    other = _from_entry(entry.tournament, entry)
    other.not_same_as = [player.pk]
    other.save()
    Entry.objects.filter(pk=entry.pk).update(player=other)
    return other


@dataclass
class Intake:
    """What a list of players would do to the club's, by the index of each row."""

    new: dict[int, ClubPlayer] = field(default_factory=dict)
    known: dict[int, ClubPlayer] = field(default_factory=dict)  # as they would be
    replaced: dict[int, dict[str, Any]] = field(default_factory=dict)  # their old values, where those change
    refused: dict[int, Refused] = field(default_factory=dict)


def review(club: Club, rows: Sequence[Details]) -> Intake:
    """A row updates the player whom it names. An empty cell wipes nothing, and a name is never replaced."""
    listed, arrived, intake = _Index(club.players.all()), _Index(()), Intake()
    taken: set[int] = set()
    for index, row in enumerate(rows):
        try:
            typed = _indexed(ClubPlayer(club=club, is_tended=True, **_clean({"name": "", **row})))
            found = listed.candidates(typed)
            if arrived.candidates(typed) or (len(found) == 1 and found[0].pk in taken):
                raise Refused(_("%(name)s is in this list twice.") % {"name": typed.name})
            if len(found) > 1:
                message = _("Several of the club’s players could be %(name)s. Add an ID or a birth date.")
                raise Refused(message % {"name": typed.name})
        except Refused as refusal:
            intake.refused[index] = refusal
            continue
        arrived.add(typed)
        if found:
            taken.add(found[0].pk)
            intake.known[index] = copy(found[0])
            intake.replaced[index] = _take(intake.known[index], typed, replacing=LISTED_DETAILS)
        else:
            intake.new[index] = typed
    return intake


@transaction.atomic
def take_in(club: Club, rows: Sequence[Details]) -> Intake:
    """All of the rows or none."""
    clubs.lock(club.pk)
    intake = review(club, rows)
    if count := len(intake.refused):
        message = ngettext("%(count)d row needs mending.", "%(count)d rows need mending.", count)
        raise RowsRefused(message % {"count": count}, intake.refused)
    ClubPlayer.objects.bulk_create(intake.new.values())
    for index, player in intake.known.items():
        if intake.replaced[index] or not player.is_tended:
            player.is_tended = True
            store(player)
    return intake


@transaction.atomic
def fill_from(tournament: Tournament, *, with_ratings: bool) -> tuple[int, int]:
    """Bring in the entries that are not on the list, and details that it lacks. Counts the added and updated."""
    # Its lock without its history: which row of the list an entry belongs to is no part of the event.
    list(Tournament.objects.filter(pk=tournament.pk).select_for_update(no_key=True).values_list("pk"))
    clubs.lock(tournament.club_id)
    entries = list(tournament.entries.all())
    loose = [entry for entry in entries if entry.player_id is None]
    added, updated = enlist(tournament, entries), 0
    Entry.objects.bulk_update(loose, ["player"], batch_size=500)
    for entry in entries:
        replacing = RATINGS if with_ratings else ()
        if entry.player and _take(entry.player, _from_entry(tournament, entry), replacing=replacing):
            store(entry.player)
            updated += 1
    return len(added), updated


def enlist(tournament: Tournament, entries: Sequence[Entry]) -> list[ClubPlayer]:
    """Point each entry at its player on the club's list. Returns those who were new to it."""
    entries = [entry for entry in entries if not entry.is_erased]
    named = Q(folded_name__in={entry.folded_name for entry in entries})
    named |= Q(fide_id__in={entry.fide_id for entry in entries if entry.fide_id})
    named |= Q(pk__in={entry.player_id for entry in entries if entry.player_id})
    # Locked, so that none is merged away or removed before its entry is stored.
    players = ClubPlayer.objects.filter(named, club=tournament.club_id).select_for_update(no_key=True)
    by_id = {player.pk: player for player in players.order_by("pk")}
    listed, own = _Index(by_id.values()), {entry.pk for entry in entries}
    # Nobody plays twice in one event.
    taken = {player for pk, player in tournament.entries.values_list("pk", "player") if pk not in own}
    taken |= {entry.player_id for entry in entries if entry.player_id}
    newcomers = []
    for entry in entries:
        player = by_id.get(entry.player_id or 0)
        if player is None and not tournament.is_sample:
            player = next((p for p in listed.candidates(entry) if p.pk not in taken), None)
            if player:
                taken.add(player.pk)
            else:
                newcomers.append(player := _from_entry(tournament, entry))
        entry.player = player
    return ClubPlayer.objects.bulk_create(newcomers)


def follow_correction(entry: Entry, corrected: Collection[str]) -> None:
    """Mend the club's list too if it knows the player from this entry alone, so that no typo outlives it."""
    player = entry.player
    if player is None:
        return
    if not player.is_tended and not player.entries.exclude(pk=entry.pk).exists():
        mended = _from_entry(entry.tournament, entry)
        names = set(corrected) - {"fide_rating"}
        if "fide_rating" in corrected:
            names |= {"rating", _fide_column(entry.tournament)}
        vars(player).update({name: getattr(mended, name) for name in names})
        store(player)
    elif IDENTITY.intersection(corrected) and not _is_still(player, entry, corrected):
        entry.player = None
        enlist(entry.tournament, [entry])
        entry.save(update_fields=["player"])


def reread(players: Sequence[ClubPlayer]) -> list[ClubPlayer]:
    """As they are now, and locked."""
    rows = ClubPlayer.objects.select_for_update().order_by("pk")
    fresh = rows.in_bulk([player.pk for player in players])
    if gone := [player for player in players if player.pk not in fresh]:
        raise Refused(_("%(name)s has just been taken off the list.") % {"name": gone[0].name})
    return [fresh[player.pk] for player in players]


def store(player: ClubPlayer) -> None:
    _indexed(player)
    ClubPlayer.objects.filter(pk=player.pk).update(**{name: getattr(player, name) for name in _STORED})


class _Index:
    def __init__(self, players: Iterable[ClubPlayer]) -> None:
        self._by_name: dict[str, list[ClubPlayer]] = defaultdict(list)
        self._by_fide_id: dict[int | None, list[ClubPlayer]] = defaultdict(list)
        for player in players:
            self.add(player)

    def add(self, player: ClubPlayer) -> None:
        self._by_name[player.folded_name].append(player)
        if player.fide_id:
            self._by_fide_id[player.fide_id].append(player)

    def candidates(self, person: PlayerDetails) -> list[ClubPlayer]:
        """A FIDE ID settles it, however the name is spelled."""
        holders = self._by_fide_id.get(person.fide_id)
        return holders or list(filter(person.may_be, self._by_name.get(person.folded_name, ())))


def _clean(typed: Details) -> dict[str, Any]:
    return clean(ClubPlayer, typed, LISTED_DETAILS)


def _indexed(player: ClubPlayer) -> ClubPlayer:
    player.folded_name = fold(player.name)
    ids = (str(player.fide_id or ""), player.national_id)
    player.search_text = spellings_of(player.name, player.latin_name, *ids)
    return player


def _fide_column(tournament: Tournament) -> str:
    """Which of a listed player's ratings is the event's FIDE rating."""
    kind = Wish.of(tournament).kind
    return "fide_rating" if kind is RatingKind.STANDARD else f"{kind}_rating"


def _from_entry(tournament: Tournament, entry: Entry) -> ClubPlayer:
    details = {name: getattr(entry, name) for name in DETAILS}
    details[_fide_column(tournament)] = details.pop("fide_rating")
    if entry.rating == entry.fide_rating:
        del details["rating"]  # it is FIDE's, and a copy of that would go stale beside it
    return _indexed(ClubPlayer(club_id=tournament.club_id, **details))


def _take(player: ClubPlayer, source: ClubPlayer, *, replacing: Collection[str]) -> dict[str, Any]:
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


def _is_still(player: ClubPlayer, entry: Entry, corrected: Collection[str]) -> bool:
    """An entry may spell the name in its own way: after a merge it does."""
    if entry.fide_id and entry.fide_id == player.fide_id:
        return True
    return not player.differs_from(entry) and ("name" not in corrected or player.may_be(entry))


def _check_is_new(player: ClubPlayer) -> None:
    others = ClubPlayer.objects.filter(club=player.club_id).exclude(pk=player.pk)
    if player.fide_id and (holder := others.filter(fide_id=player.fide_id).first()):
        raise Refused(_("%(name)s has this FIDE ID.") % {"name": holder.name}, "fide_id")
    if twin := next(filter(player.may_be, others.filter(folded_name=player.folded_name)), None):
        found = _("%(name)s is already on the list.") % {"name": twin.name}
        advice = _("If they are two people, tell them apart by name, ID or birth date.")
        raise Refused(f"{found} {advice}", "name")
