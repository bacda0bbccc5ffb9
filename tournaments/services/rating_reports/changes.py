"""What differs between two reports of one event, in an arbiter's words."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from pairing import Colour, Record, System
from pairing._internal import ABSENT, bonus_after, format_points
from tournaments.formats import Feature, format_of, offers, result_name, uses
from tournaments.messages import in_words
from tournaments.messages.erased import shown_name
from tournaments.models import Entry
from tournaments.models.round import RESULT_NAMES
from tournaments.models.tournament import SYSTEMS
from tournaments.services.rating_reports.report_snapshot import ReportSnapshot
from tournaments.services.state.board_outcomes import Outcome

# Each fact's label and value, by a key. Only keys and values are compared, so no language changes the result.
_Facts = dict[str, tuple[str, object]]


class Difference(NamedTuple):
    what: str
    who: str
    old: str
    new: str


@dataclass(frozen=True)
class Changes:
    games: list[Difference]
    players: list[Difference]
    event: list[Difference]
    standings: list[Difference]  # these follow from the others
    lines: list[str]  # the diff of the two files, each line starting with + or -

    @property
    def causes(self) -> list[Difference]:
        return [*self.games, *self.players, *self.event]


def between(old: ReportSnapshot, new: ReportSnapshot) -> Changes | None:
    if not new.difference_from(old):
        return None
    current = _Side(new, {})
    previous = _Side(old, {key: current.name(key) for key in new.erased})
    both = [key for key in current.players if key in previous.players]
    return Changes(
        games=list(_games(previous, current)),
        players=[
            *(
                Difference(_("Removed"), previous.name(k), pgettext("in the tournament", "Entered"), "")
                for k in previous.lacking_in(current)
            ),
            *(
                Difference(_("Added"), current.name(k), "", pgettext("in the tournament", "Entered"))
                for k in current.lacking_in(previous)
            ),
            *(
                d
                for k in both
                for d in _differences(current.name(k), previous.details(k), current.details(k))
            ),
        ],
        event=list(_differences("", previous.header(), current.header())),
        standings=[
            d for k in both for d in _differences(current.name(k), previous.standing(k), current.standing(k))
        ],
        lines=new.lines_unlike(old),
    )


class _Side:
    """One report, with its players by entry rather than by TPN."""

    def __init__(self, snapshot: ReportSnapshot, new_names: dict[int, str]) -> None:
        self._erased, self._new_names = snapshot.erased | new_names.keys(), new_names
        self.fide_rated, self.report, self.event = snapshot.fide_rated, snapshot.report, snapshot.report.event
        self.time_control, self.settings = snapshot.time_control, snapshot.format_settings
        self.keys = {int(tpn): key for tpn, key in snapshot.entry_ids.items()}
        self.players = {self.keys[player.tpn]: player for player in self.event.players}

    def lacking_in(self, other: "_Side") -> list[int]:
        return [key for key in self.players if key not in other.players]

    def name(self, key: int) -> str:
        return shown_name(self._new_names.get(key) or self.players[key].name)

    def header(self) -> _Facts:
        header, event = self.report.header, self.event
        days = {
            f"day_{n}": (_("Date of round %(round)d") % {"round": n}, day)
            for n, day in enumerate(header.round_dates, 1)
        }
        points = {
            f"points_{result}": (
                _("Points for: %(result)s") % {"result": RESULT_NAMES[result]},
                format_points(value),
            )
            for result, value in event.scoring.points.items()
        }
        apart = ("; ".join(sorted(self.name(self.keys[tpn]) for tpn in g.tpns)) for g in event.forbidden)
        paired_by: _Facts = (
            {"system": (_("Pairing system"), event.system)}
            if uses(self.settings, "system")
            else {"format": (_("Format"), format_of(self.settings).description(self.settings))}
        )
        return {
            "name": (pgettext("of an event or a club", "Name"), header.name),
            "city": (pgettext("venue", "Place"), header.city),
            "federation": (_("Federation"), header.federation),
            "start": (_("First day"), header.start_date),
            "end": (_("Last day"), header.end_date),
            "chief": (_("Chief arbiter"), header.chief_arbiter),
            "deputies": (_("Deputy arbiters"), "; ".join(header.deputy_arbiters)),
            "time_control": (_("Time control"), self.time_control),
            "fide_rated": (_("FIDE rated"), self.fide_rated),
            "played": (_("Rounds played"), event.rounds_paired),
            "planned": (_("Rounds planned"), event.rounds),
            **paired_by,
            "tiebreaks": (_("Tie-breaks"), ", ".join(header.tiebreaks)),
            "apart": (_("Kept apart"), " / ".join(sorted(apart))),
            **days,
            **points,
        }

    def details(self, key: int) -> _Facts:
        player = self.players[key]
        details = self.report.details_of(player)
        impersonal: _Facts = {
            "tpn": (_("TPN"), player.tpn),
            "rating": (_("Rating"), details.fide_rating),
            "pairing_rating": (_("Rating for pairing"), details.national_rating),
        }
        if key in self._erased:
            return impersonal
        return impersonal | {
            "name": (_("Name"), player.name),
            "title": (_("Title"), details.title),
            "fide_id": (_("FIDE ID"), details.fide_id),
            "national_id": (_("National ID"), details.national_id),
            "federation": (_("Federation"), details.federation),
            "sex": (_("Sex"), details.sex and Entry.Sex(details.sex)),
            "birth_date": (_("Birth date"), details.birth_date),
        }

    def standing(self, key: int) -> _Facts:
        player, result_points = self.players[key], self.event.scoring.points
        history = player.history(self.event.rounds_paired)
        total = sum((result_points[record.result] for record in history), bonus_after(player, len(history)))
        return {
            "points": (_("Points"), format_points(total)),
            "rank": (pgettext("in the standings", "Rank"), self.report.details_of(player).rank),
        }

    def record(self, key: int, number: int) -> Record:
        return (key in self.players and self.players[key].record(number)) or ABSENT

    def opponent(self, key: int, number: int) -> int | None:
        return self.keys.get(self.record(key, number).opponent or 0)

    def outcome(self, key: int, opponent: int, number: int) -> Outcome:
        """A game's result, with the player `key` named first."""
        own = self.record(key, number)
        return Outcome(own.result, self.record(opponent, number).result, own.rated)

    def board(self, key: int, number: int) -> str:
        """A player's round as on a pairing sheet."""
        record, opponent = self.record(key, number), self.opponent(key, number)
        if opponent is None:
            is_absent = record == ABSENT and (offers(self.settings, Feature.BYES) or key not in self.players)
            return _("Not paired") if is_absent else result_name(self.settings, record.result)
        white, black = (opponent, key) if record.colour is Colour.BLACK else (key, opponent)
        return f"{self.name(white)} – {self.name(black)} {_score(self.outcome(white, black, number))}"


def _games(previous: _Side, current: _Side) -> Iterator[Difference]:
    """The differences in games.

    A game that the same two still play is listed once, and any other change for each player.
    """
    for number in range(1, max(previous.event.rounds_paired, current.event.rounds_paired) + 1):
        what, reported = _("Round %(round)d") % {"round": number}, set()
        for key in previous.players | current.players:
            before, after = previous.record(key, number), current.record(key, number)
            opponent = current.opponent(key, number)
            if opponent is None or opponent != previous.opponent(key, number):
                if before != after or opponent:
                    who = (current if key in current.players else previous).name(key)
                    yield Difference(what, who, previous.board(key, number), current.board(key, number))
            elif after.colour is not Colour.BLACK and key not in reported:
                reported.add(opponent)
                who = f"{current.name(key)} – {current.name(opponent)}"
                old, new = (side.outcome(key, opponent, number) for side in (previous, current))
                if before.colour != after.colour:
                    what_else = _("Round %(round)d, colours") % {"round": number}
                    yield Difference(what_else, "", previous.board(key, number), current.board(key, number))
                elif old != new:
                    yield Difference(what, who, _score(old), _score(new))


def _score(outcome: Outcome) -> str:
    return outcome.label or outcome.description


def _differences(who: str, old: _Facts, new: _Facts) -> Iterator[Difference]:
    for key, (label, _value) in (old | new).items():
        before, after = (side[key][1] if key in side else None for side in (old, new))
        if (before or None) != (after or None):
            yield Difference(label, who, _shown(before), _shown(after))


def _shown(value: object) -> str:
    match value:
        case bool():
            return _("Yes") if value else _("No")
        case date():
            return date_format(value)
        case System():
            return str(dict(SYSTEMS)[value])
        case Entry.Sex():
            return str(value.label)
        case str():
            return str(in_words(value))
    return str(value or "")
