"""Which rows are about one person. Names are no proof of that, so the organiser ticks what a search finds."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from tournaments.models import Club, ClubPlayer, Entrant, Entry, HistoryEntry, RatingReport, Tournament
from tournaments.models.details import PlayerDetails
from tournaments.models.entry import ERASED
from tournaments.services.club_list import club_players
from tournaments.services.name_search import Search, spellings_of
from tournaments.services.storage import journal
from trf_io._names import fold

MOST_FOUND = 50


@dataclass(frozen=True)
class Subject:
    club: Club
    players: list[ClubPlayer]
    entries: list[Entry]  # those of deleted events too, which can be brought back
    entrants: list[Entrant]
    former_names: list[str]  # of removed entries, which only a history still holds

    def __bool__(self) -> bool:
        return bool(self.names)

    @cached_property
    def records(self) -> list[PlayerDetails]:
        return [*self.players, *self.entries, *self.entrants]

    @cached_property
    def names(self) -> list[str]:
        names = [*(record.name for record in self.records), *self.former_names]
        return [name for name in dict.fromkeys(names) if not ERASED.fullmatch(name)]

    @cached_property
    def spellings(self) -> set[str]:
        return {*self.names, *(record.latin_name for record in self.records if record.latin_name)}

    def tournaments(self) -> list[Tournament]:
        """Where they are entered or registered, or where the history may name them."""
        ids = {entry.tournament_id for entry in self.entries} | {e.tournament_id for e in self.entrants}
        texts = {*self.spellings, *map(fold, self.spellings)}
        ids |= set(_history_with(self.club, texts).values_list("tournament", flat=True).distinct())
        return list(Tournament.with_deleted.filter(pk__in=ids).order_by("pk"))

    def filed_reports(self) -> QuerySet[RatingReport]:
        return RatingReport.objects.filter(tournament__in={entry.tournament_id for entry in self.entries})


@dataclass(frozen=True)
class Find:
    """A player with all their entries, an entry that is no player's, a registration without one, or a name."""

    key: str
    subject: Subject


def search(club: Club, typed: str) -> list[Find]:
    """By name, ID or e-mail address. It stops one past MOST_FOUND."""
    if not (wanted := Search(typed)):
        return []
    keys = [f"player-{pk}" for pk in club_players.matching(club, typed).values_list("pk", flat=True)]
    columns = ("name", "latin_name", "fide_id", "national_id")
    key_of = {}
    for pk, player, *texts in _entries(club).values_list("pk", "player", *columns):
        key_of[pk] = f"player-{player}" if player else f"entry-{pk}"
        if not ERASED.fullmatch(texts[0]) and _finds(wanted, texts):
            keys.append(key_of[pk])
    for pk, entry, *texts in _entrants(club).values_list("pk", "entry", *columns, "email"):
        if _finds(wanted, texts):
            keys.append(key_of.get(entry, f"entrant-{pk}"))
    found = [Find(key, chosen(club, [key])) for key in list(dict.fromkeys(keys))[: MOST_FOUND + 1]]
    covered = {fold(name) for find in found for name in find.subject.names}
    for name in _former_names(club):
        if len(found) <= MOST_FOUND and fold(name) not in covered and _finds(wanted, [name]):
            found.append(Find(f"name-{name}", Subject(club, [], [], [], [name])))
    return found


def chosen(club: Club, keys: Collection[str]) -> Subject:
    """A key that names nothing of this club's is passed over."""

    def given(kind: str) -> list[str]:
        return [key.removeprefix(f"{kind}-") for key in keys if key.startswith(f"{kind}-")]

    def ids(kind: str) -> list[int]:
        return [int(text) for text in given(kind) if text.isascii() and text.isdigit() and len(text) < 19]

    players = list(club.players.filter(pk__in=ids("player")))
    own = Q(pk__in=ids("entry")) | Q(player__in=players)
    entries = list(_entries(club).filter(own).select_related("tournament").order_by("tournament_id", "pk"))
    own = Q(pk__in=ids("entrant")) | Q(entry__in=[entry.pk for entry in entries])
    entrants = list(_entrants(club).filter(own).select_related("tournament"))
    names = [name for name in _former_names(club) if name in given("name")] if given("name") else []
    return Subject(club, players, entries, entrants, names)


def _entries(club: Club) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament__club=club).order_by("pk")


def _entrants(club: Club) -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament__club=club)


def _finds(wanted: Search, texts: Iterable[object]) -> bool:
    return wanted.finds_in(spellings_of(*(str(text) for text in texts if text)))


def _history_with(club: Club, texts: Collection[str]) -> QuerySet[HistoryEntry]:
    """SQLite keeps JSON with its non-ASCII letters escaped, and PostgreSQL does not."""
    named = Q(pk=None)
    for text in texts:
        named |= Q(summary__contains=text)
        for stored in {json.dumps(text, ensure_ascii=escaped) for escaped in (True, False)}:
            named |= Q(undo_text__contains=stored)
    history = HistoryEntry.objects.filter(tournament__club=club).order_by()
    return history.alias(undo_text=Cast("changes", TextField())).filter(named)


def _former_names(club: Club) -> list[str]:
    def names() -> Iterator[str]:
        for changes in _history_with(club, ["folded_name"]).values_list("changes", flat=True).iterator():
            for (table, _pk), was in journal.from_json(changes).items():
                if table == "entry" and "name" in was.values:
                    yield was.values["name"]

    return sorted(name for name in set(names()) if not ERASED.fullmatch(name))
