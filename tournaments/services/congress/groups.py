"""Splits players into all-play-all groups by rating, each a new section."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import count, islice
from typing import Any

from django.utils.translation import gettext as _

from tournaments.formats import GROUP_FORMAT
from tournaments.models import Congress, Entry, Tournament, User
from tournaments.models.congress import MAX_SECTIONS
from tournaments.services.congress import making, moving, splitting
from tournaments.services.participants import pairing_numbers
from tournaments.services.people import clubs
from tournaments.services.refusals import Locked, Refused
from tournaments.services.registration import fee_classes
from tournaments.services.storage.writer import changing_sections

SIZES = range(3, 21)
_TAKEN_OVER = ("time_control", "fide_rated", "rating_kind", "rating_source")


def by_rating(players: Sequence[Entry], size: int) -> list[int]:
    """Each player's group, from 0 for the strongest.

    The groups are the fewest of at most that size. Their sizes differ by one at most, and the larger come first.
    """
    if size not in SIZES:
        raise Refused(
            _("A group has from %(least)d to %(most)d players.") % {"least": SIZES[0], "most": SIZES[-1]}
        )
    total = -(-len(players) // size)
    seats = sorted(seat % total for seat in range(len(players)))
    order = sorted(range(len(players)), key=lambda index: pairing_numbers.start_order(players[index]))
    groups = dict(zip(order, seats, strict=True))
    return [groups[index] for index in range(len(players))]


def names(sections: Sequence[Tournament], total: int) -> list[str]:
    """The names of so many new groups. Refuses if the congress has no room for them."""
    if len(sections) + total > MAX_SECTIONS:
        text = _("That would make %(count)d sections, and the limit is %(limit)d. Choose larger groups.")
        raise Refused(text % {"count": len(sections) + total, "limit": MAX_SECTIONS})
    taken = {section.section_name.casefold() for section in sections}
    every = (_("Group %(number)d") % {"number": number} for number in count(1))
    return list(islice((name for name in every if name.casefold() not in taken), total))


def check_sizes(groups: Sequence[int]) -> None:
    if 1 in Counter(groups).values():
        raise Refused(_("A group needs at least two players."))


def enter(
    congress: Congress, rows: Sequence[Mapping[str, Any]], groups: Sequence[int], *, by: User | None
) -> list[Entry]:
    """Make the groups, and enter each row in its own."""
    with changing_sections(congress) as sections:
        return splitting.enter(congress, rows, _create(congress, sections, sections[0], groups, by), by=by)


def entered_in(sources: Sequence[Tournament]) -> list[Entry]:
    """The players of these sections who have not withdrawn, strongest first."""
    players = [entry for source in sources for entry in source.entries.filter(withdrawn_from=None)]
    return sorted(players, key=pairing_numbers.start_order)


def digest(players: Sequence[Entry], groups: Sequence[int]) -> str:
    return sha256(repr([[entry.pk for entry in players], list(groups)]).encode()).hexdigest()[:12]


def regroup(
    congress: Congress, sources: Sequence[Tournament], size: int, *, by: User | None, seen: str | None = None
) -> list[Tournament]:
    """Move the players of these sections into new groups, which are returned. `seen` is the `digest` that was shown."""
    with changing_sections(congress) as sections:
        sources = [section for section in sections if section in sources]
        for source in sources:
            if source.rounds.exists():
                text = _("“%(section)s” has been paired, so its players can only be moved one by one.")
                raise Locked(text % {"section": source.section_name})
        if not (players := entered_in(sources)):
            raise Refused(_("Choose at least one section that has players."))
        groups = by_rating(players, size)
        if seen not in (None, digest(players, groups)):
            raise Refused(_("Nobody was moved, since something has changed meanwhile. Look again."))
        targets = _create(congress, sections, sources[0], groups, by)
        movers = defaultdict(list)
        for entry, target in zip(players, targets, strict=True):
            movers[entry.tournament_id, target].append(entry)
        for (_source, target), together in movers.items():
            moving.move_together(congress, together, target, by=by)
    return list(dict.fromkeys(targets))


def _create(
    congress: Congress, sections: list[Tournament], like: Tournament, groups: Sequence[int], by: User | None
) -> list[Tournament]:
    """Make a section for each group that has players, with the fees of `like`, and return each player's."""
    check_sizes(groups)
    values = {name: getattr(like, name) for name in _TAKEN_OVER} | {"format": GROUP_FORMAT}
    named = names(sections, max(groups) + 1)
    if by:
        for _group in set(groups):
            clubs.count_new_tournament(by)
    made = {
        group: making.add_section(congress, values | {"section_name": named[group]}, by=by)
        for group in sorted(set(groups))
    }
    for section in made.values():
        fee_classes.copy_prices(like, section, by=by)
    return [made[group] for group in groups]
