"""Splits one list of players into a congress's sections by their limits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.models import Congress, Entry, Tournament, User
from tournaments.models.details import DETAILS, MAX_RATING, PlayerDetails
from tournaments.models.player_limits import MAX_AGE
from tournaments.services.club_list import club_players
from tournaments.services.input_validation import clean
from tournaments.services.participants import entries
from tournaments.services.participants.section_rules import entrants_of
from tournaments.services.refusals import Refused
from tournaments.services.state import eligibility
from tournaments.services.storage.writer import changing_sections
from trf_io._internal import People

Details = Mapping[str, Any]


def most_restrictive_first(sections: Sequence[Tournament]) -> list[Tournament]:
    """Those for one sex, then by the narrowest range of ages, then of ratings. Equal ones keep their order."""

    def width(section: Tournament) -> tuple[bool, int, int]:
        ages = (MAX_AGE if section.max_age is None else section.max_age) - (section.min_age or 0)
        return not section.only_sex, ages, (section.max_rating or MAX_RATING) - (section.min_rating or 0)

    return sorted(sections, key=width)


def first_fit(sections: Sequence[Tournament], player: PlayerDetails) -> Tournament | None:
    return next((each for each in sections if not eligibility.misfits(each, player, each)), None)


def review(
    sections: list[Tournament], rows: Sequence[Details]
) -> tuple[dict[int, Entry], dict[int, Refused]]:
    """By index: an unsaved entry for each good row, and the refusal of each that is bad or already in the congress."""
    known, listed = People(entrants_of(sections)), People[Entry]()
    players, refused = {}, {}
    for index, row in enumerate(rows):
        try:
            player = Entry(**clean(Entry, {"name": "", **row}, DETAILS))
            for same in known.same_as(player):
                text = _("%(name)s is already in the section “%(section)s”.")
                raise Refused(text % {"name": same.name, "section": same.tournament.section_name}, "name")
            for twin in listed.same_as(player):
                raise club_players.duplicate_refusal(player, twin, _("%(name)s is in this list twice."))
        except Refused as refusal:
            refused[index] = refusal
        else:
            listed.add(player)
            players[index] = player
    return players, refused


def enter(
    congress: Congress, rows: Sequence[Details], targets: Sequence[Tournament], *, by: User | None
) -> list[Entry]:
    """Enter each row in its target, all or none. The entries are returned in the order of the rows."""
    indexes = defaultdict(list)
    for index, target in enumerate(targets):
        indexes[target].append(index)
    added: dict[int, Entry] = {}
    with changing_sections(congress) as sections:
        for refusal in review(sections, rows)[1].values():
            raise refusal
        for target, own in indexes.items():
            added |= zip(own, entries.add_many(target, [rows[index] for index in own], by=by), strict=True)
    return [added[index] for index in range(len(rows))]
