"""One pasted or uploaded list for the whole congress, split by the sections' limits or into groups."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.forms.base import posted_number
from tournaments.forms.list_corrections import short_hash
from tournaments.models import MAX_ENTRIES, Congress, Entry, Tournament
from tournaments.services.club_list import club_players
from tournaments.services.congress import groups, splitting
from tournaments.services.participants import entries
from tournaments.services.participants.section_rules import outside_limits
from tournaments.services.rating_lists.rating_choice import Preference
from tournaments.services.refusals import Refused
from tournaments.services.registration import terms
from tournaments.services.state import eligibility
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.congress_desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context
from tournaments.views.list_preview.destination import Arrival, Destination, Details, Placement, ReviewResult
from tournaments.views.list_preview.page import read_list
from trf_io._internal import Identity


class Share(NamedTuple):
    """How many of the list go to a section, or to a new group."""

    name: str
    players: int


@congress_desk_view()
def paste(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    split = _Split(request, congress, sections)
    labels = {field.name: capfirst(field.verbose_name) for field in Entry._meta.fields}
    destination = Destination(
        split.review, split.add, attrgetter("details"), labels, Preference.of(sections[0]), pairs=True
    )
    if (context := read_list(request, destination)) is None:
        return redirect("congress_players", congress.slug)
    context |= {"split": split, "sizes": groups.SIZES}
    return page(request, congress, sections, "paste", tab="players", part="paste", **context)


class _Split:
    """Where each row goes. A place is a section's slug, or a new group's number."""

    def __init__(self, request: MemberRequest, congress: Congress, sections: list[Tournament]) -> None:
        self.request, self.congress, self.sections = request, congress, sections
        self.size = posted_number(request.POST, "group_size")  # 0 to go by the limits
        self.shares: list[Share] = []
        self.unplaced = 0
        self._open = {each.slug: each for each in sections if entries.admits_entries(each)}
        chosen = (word.partition(":") for words in request.POST.getlist("place") for word in words.split())
        self._chosen = {key: place for key, _colon, place in chosen}
        self._places: dict[int, str] = {}

    def review(self, rows: list[Details], _is_trf: bool) -> ReviewResult:
        if len(rows) > MAX_ENTRIES:
            raise Refused(_("A list cannot have more players than %(limit)d.") % {"limit": MAX_ENTRIES})
        players, refused = splitting.review(self.sections, rows)
        options, suggested = self._by_rating(players) if self.size else self._by_limits(players)
        placements, self._places = {}, {}
        for index, player in players.items():
            key = short_hash((self.size, Identity.of(player)))
            chosen = self._chosen.get(key, "")
            placements[index] = placed = Placement(
                key, options, suggested[index], chosen * (chosen in options)
            )
            if placed.place:
                self._places[index] = placed.place
            else:
                refused[index] = Refused(_("Fits no section. Choose one, or leave the player out."))
        counts = Counter(self._places.values())
        self.shares = [Share(name, counts[place]) for place, name in options.items()]
        self.unplaced = len(players) - len(self._places)
        if self.size:
            return ReviewResult(refused, {}, placements)
        notes: dict[int, str] = {}
        doubts = []
        for slug in counts:
            section, own = self._open[slug], [index for index, place in self._places.items() if place == slug]
            refused |= {own[at]: why for at, why in entries.review(section, [rows[i] for i in own]).items()}
            notes |= {
                i: outside_limits(section, players[i])
                for i in own
                if eligibility.misfits(section, players[i], section)
            }
            about = {"section": section.section_name}
            if len(own) > terms.free_places(section):
                doubts.append(_("“%(section)s” gets more players than it has free places.") % about)
            if numbers_context(section)["is_drawn"]:
                doubts.append(_("The numbers in “%(section)s” must be drawn again.") % about)
        return ReviewResult(refused, notes, placements, [*notes.values(), *doubts])

    def add(self, rows: list[Arrival]) -> None:
        """Enter the rows that were last reviewed."""
        details, places = [row.details for row in rows], [self._places[at] for at in range(len(rows))]
        if self.size:
            added = groups.enter(self.congress, details, list(map(int, places)), by=self.request.user)
        else:
            targets = [self._open[slug] for slug in places]
            added = splitting.enter(self.congress, details, targets, by=self.request.user)
        ratings = {entry.player_id: row.national_rating for entry, row in zip(added, rows, strict=True)}
        club_players.fill_other_ratings(self.congress.club_id, ratings)
        done = ngettext("%(count)d player is added.", "%(count)d players are added.", len(added))
        messages.success(self.request, done % {"count": len(added)})

    def _by_limits(self, players: dict[int, Entry]) -> tuple[dict[str, str], dict[int, str]]:
        """The name of each place, and each player's."""
        order = splitting.most_restrictive_first(list(self._open.values()))
        fits = {index: splitting.first_fit(order, player) for index, player in players.items()}
        names = {slug: section.section_name for slug, section in self._open.items()}
        return names, {index: section.slug if section else "" for index, section in fits.items()}

    def _by_rating(self, players: dict[int, Entry]) -> tuple[dict[str, str], dict[int, str]]:
        numbers = groups.by_rating(list(players.values()), self.size)
        names = groups.names(self.sections, len(set(numbers)))
        return {str(n): name for n, name in enumerate(names)}, dict(
            zip(players, map(str, numbers), strict=True)
        )
