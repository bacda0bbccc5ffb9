"""The standings, worked out afresh from the games."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

import pairing
from pairing._internal import LOTS, OPEN_GAMES, PLAY_OFF, format_points
from tournaments.formats import format_of
from tournaments.models import Entry, Tournament
from tournaments.services.refusals import Refused
from tournaments.services.state import decisions
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.snapshots import Snapshot, snapshot
from tournaments.services.state.tiebreak_names import name_of


@dataclass(frozen=True)
class Row:
    rank: int
    shared: bool
    entry: Entry
    points: Decimal
    tiebreaks: tuple[Decimal | None, ...]
    # False for a player who is expelled, or whose results do not count: show no rank, points or tie-breaks.
    is_ranked: bool = True
    played: int | None = None  # the games with a result that count; None unless the table has `progress`
    is_counted: bool = True  # whether their games count for their opponents


class Progress(NamedTuple):
    """How many of all the games that count have a result in the table. A forfeit is a result."""

    played: int
    scheduled: int


@dataclass(frozen=True)
class Table:
    after_round: int
    tiebreaks: tuple[str, ...]  # codes, such as BH/C1
    tiebreak_names: tuple[str, ...]
    rows: list[Row]
    is_final: bool
    is_partial: bool  # a round up to `after_round` is still in play, so these are the standings so far
    open_games: int  # up to this round: they bring no points yet
    skips_ratings: bool  # some tie-breaks have no values, because a player is unrated
    progress: Progress | None = None  # only where results count before their round closes
    has_lots: bool = False  # they are drawn only for the final table
    moot_play_offs: tuple[Decimal, ...] = ()  # the points on which each was given

    @property
    def shows_played(self) -> bool:
        """Whether points must be read beside the games played, since some players may have had more games."""
        return self.progress is not None and not self.is_final

    @property
    def has_unranked(self) -> bool:
        return bool(self.rows) and not self.rows[-1].is_ranked

    @property
    def has_expelled(self) -> bool:
        return self.has_unranked and any(row.entry.is_expelled for row in self.rows)

    @property
    def has_uncounted(self) -> bool:
        return self.has_unranked and not all(row.is_counted for row in self.rows)

    @property
    def notes_on_ties(self) -> list[str]:
        """What follows the tie-breaks' names in a legend."""
        notes = [_("Players level on all of these share a place (=).")]
        if self.has_lots and self.is_final:
            notes = [_("Lots ordered the players who were level on everything else.")]
        elif self.has_lots:
            notes.append(_("In the final standings, lots will order them."))
        moot = _("The play-off on %(points)s no longer counts, since other players are now level.")
        return notes + [moot % {"points": format_points(points)} for points in self.moot_play_offs]

    def has_left(self, entry: Entry) -> bool:
        """Whether the player had withdrawn by then, and so plays no part in the next round or missed the last."""
        return has_left(entry, self.after_round - 1 if self.is_final else self.after_round)


def standings(tournament: Tournament, after_round: int | None = None) -> Table:
    """The standings after a published round: by default the last that the format counts, or 0 for the start list."""
    return standings_of(snapshot(tournament), after_round)


def ranking(state: Snapshot, after_round: int | None = None) -> pairing.Standings:
    """The engine's standings, which go by TPN and can give each tie-break's working."""
    if after_round is None:
        after_round = format_of(state.tournament).standings_round(state.rounds, state.event)
    elif not 0 <= after_round <= len(state.rounds):
        raise Refused(_("Round %(round)d has not been published.") % {"round": after_round}, "round")
    codes, given, expelled = decisions.after_round(state, after_round)
    stand_in = state.tournament.stand_in_rating
    return pairing.standings(
        state.event, codes, after=after_round, unrated_as=stand_in, given=given, expelled=expelled
    )


def standings_of(state: Snapshot, after_round: int | None = None) -> Table:
    return table_of(state, ranking(state, after_round))


def table_of(state: Snapshot, ranked: pairing.Standings) -> Table:
    played, progress = _games_played(state, ranked)
    tournament, is_final = state.tournament, decisions.is_final_round(state, ranked.round)
    play_offs = decisions.play_offs(state) if is_final and PLAY_OFF in tournament.tiebreaks else []
    return Table(
        after_round=ranked.round,
        tiebreaks=ranked.tiebreaks,
        tiebreak_names=tuple(name_of(code, tournament) for code in ranked.tiebreaks),
        rows=[
            Row(
                row.rank,
                row.shared,
                state.entries[row.tpn],
                row.points,
                row.values,
                row.is_ranked,
                played.get(row.tpn),
                row.is_counted,
            )
            for row in ranked.rows
        ],
        is_final=is_final,
        is_partial=not all(round.is_closed for round in state.rounds[: ranked.round]),
        open_games=ranked.open_games,
        skips_ratings=bool(ranked.dropped),
        progress=progress,
        has_lots=LOTS in tournament.tiebreaks,
        moot_play_offs=tuple(each.points for each in play_offs if each.is_moot),
    )


def _games_played(state: Snapshot, ranked: pairing.Standings) -> tuple[dict[int, int], Progress | None]:
    """By TPN and in all. They are not counted in a format that ranks only whole rounds."""
    if not format_of(state.tournament).ranks_rounds_in_play:
        return {}, None
    counted = {row.tpn for row in ranked.rows if row.is_counted}
    played, seats = dict.fromkeys(ranked.by_tpn, 0), 0
    for tpn in counted:
        for number, record in enumerate(state.event.by_tpn[tpn].records, 1):
            if record and record.opponent in counted:
                seats += 1
                played[tpn] += number <= ranked.round and record.result not in OPEN_GAMES
    return played, Progress(sum(played.values()) // 2, seats // 2)
