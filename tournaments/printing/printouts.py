"""The content of each printout."""

from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from django.utils import timezone
from django.utils.translation import get_language, ngettext, pgettext
from django.utils.translation import gettext as _

from pairing._internal import format_points
from tournaments.formats import format_of, result_name, uses
from tournaments.messages import printing
from tournaments.models import Entry, Round, Tournament
from tournaments.printing import club_sheets, prize_sheets, ranked_sheets, schedule_sheets, square_sheets
from tournaments.printing.layouts import Cell, Column, Listing, Poster, Printout, Seat, Sheet, Slip, Slips
from tournaments.printing.player_cells import BLANK_RESULT, name_of, player_cells, player_columns
from tournaments.services import alphabet
from tournaments.services.prizes.prize_list import PrizeList
from tournaments.services.refusals import Refused
from tournaments.services.state import boards, display_names
from tournaments.services.state.club_table import club_table
from tournaments.services.state.round_plans import has_left
from tournaments.services.state.schedule import dates_of, rounds_of, start_in_words, starts_by_round
from tournaments.services.state.snapshots import Snapshot, snapshot
from tournaments.services.state.standings import Table, standings_of
from tournaments.time_zones import with_offset


class Contents:
    """Builds the printouts of one tournament as of one round. `round` is None until the first is paired."""

    def __init__(self, tournament: Tournament, round: Round | None, address: str = "") -> None:
        self.tournament, self._round, self.address = tournament, round, address
        self._format = format_of(tournament)

    def printout(self, part: Callable[..., list[Sheet]]) -> Printout:
        """What one of the methods below makes, with the heading and the footer of its pages."""
        sheets = part(self)
        is_pack = part is Contents.pack
        congress = (
            self.tournament.congress if part is Contents.poster else None
        )  # all sections have one poster
        format = (
            "" if congress or uses(self.tournament, "system") else self._format.description(self.tournament)
        )
        return Printout(
            language=get_language(),
            event=(congress or self.tournament).name,
            facts=" · ".join(filter(None, [format, self.tournament.place, dates_of(self.tournament)])),
            title=_("Round %(round)d") % self._round_params if is_pack else sheets[0].title,
            printed=_("Printed %(time)s") % {"time": with_offset(timezone.now())},
            sheets=sheets,
        )

    def pack(self) -> list[Sheet]:
        """The printouts that the start of a round needs."""
        sheets = [*self.by_board(), *self.by_name()]
        if self.pack_has_standings:
            after = self.after_round if self._counts_every_result else self.round.number - 1
            sheets += ranked_sheets.standings(standings_of(self._state, after))
        return [*sheets, *self._slips()]

    def by_board(self) -> list[Sheet]:
        """A schedule does not follow from the scores, so there the players' numbers stand in their place."""
        by_number = not self._sheet.shows_scores

        def side_columns(colour: str) -> list[Column]:
            player = [Column("", Cell.SHORT), Column(colour, Cell.WORDS), Column(_("Rating"))]
            return [Column(_("No.")), *player] if by_number else [*player, Column(_("Pts"))]

        def side(entry: Entry, score: Decimal) -> list[str]:
            player = player_cells(entry)
            return [str(entry.tpn), *player] if by_number else [*player, format_points(score)]

        rows = [
            [
                str(board.number),
                *side(board.white, board.white_score),
                board.outcome.label or BLANK_RESULT,
                *side(board.black, board.black_score),
            ]
            for board in self._sheet.boards
        ]
        for bye in self._sheet.sitting_out:
            rest = (
                ["", "", "", bye.label, ""]
                if by_number
                else [format_points(bye.points), "", bye.label, "", ""]
            )
            rows.append(["", *side(bye.entry, bye.score), *rest])
        result = Column(_("Result"), Cell.MIDDLE, strong=True)
        columns = [
            Column(_("Board"), strong=True),
            *side_columns(_("White")),
            result,
            *side_columns(_("Black")),
        ]
        title = _("Round %(round)d: pairings by board") % self._round_params + self._start
        return [Listing(title=title, warning=self._draft_warning, columns=columns, rows=rows)]

    def by_name(self) -> list[Sheet]:
        places: dict[Entry, list[str]] = {}
        for board in self._sheet.boards:
            for entry, colour, result, opponent in (
                (board.white, _("White"), board.outcome.white, board.black),
                (board.black, _("Black"), board.outcome.black, board.white),
            ):
                is_off = _is_lost_by_withdrawal(board)
                seat = ["–", result_name(self.tournament, result)] if is_off else [str(board.number), colour]
                places[entry] = [*seat, *player_cells(opponent)]
        for bye in self._sheet.sitting_out:
            places[bye.entry] = ["–", "", "", bye.label, ""]
        # List unpaired players too: one who has not checked in will look for their name, and must learn why they have
        # no board.
        for entry in self._entries:
            if entry.is_entered_for(self.round.number):
                places.setdefault(entry, ["–", "", "", _("Not paired: see the arbiter"), ""])
        columns = [
            Column(_("Name"), Cell.WORDS),
            Column(_("Board"), strong=True),
            Column(_("Colour"), Cell.SHORT, strong=True),
            Column("", Cell.SHORT),
            Column(_("Opponent"), Cell.WORDS),
            Column(_("Rating")),
        ]
        rows = [[name_of(entry), *places[entry]] for entry in alphabet.by_name(places)]
        title = _("Round %(round)d: pairings by name") % self._round_params + self._start
        return [Listing(title=title, warning=self._draft_warning, columns=columns, rows=rows)]

    def slips(self) -> list[Sheet]:
        if not (sheets := self._slips()):
            raise Refused(printing.NO_GAMES())
        return sheets

    def _slips(self) -> list[Sheet]:
        slips = [
            Slip(
                _("Round %(round)d · Board %(board)d") % {"board": board.number, **self._round_params},
                (_seat(_("White"), board.white), _seat(_("Black"), board.black)),
            )
            for board in self._sheet.boards
            if not _is_lost_by_withdrawal(board)
        ]
        title = _("Round %(round)d: result slips") % self._round_params
        return [Slips(title=title, warning=self._draft_warning, slips=slips)] if slips else []

    def standings(self) -> list[Sheet]:
        return ranked_sheets.standings(self._table)

    def crosstable(self) -> list[Sheet]:
        return ranked_sheets.crosstable(self._state, self._table)

    def prizes(self) -> list[Sheet]:
        return self._prize_sheets("prizes")

    def payout(self) -> list[Sheet]:
        return self._prize_sheets("payout")

    def diplomas(self) -> list[Sheet]:
        return self._prize_sheets("diplomas")

    def _prize_sheets(self, part: str) -> list[Sheet]:
        return prize_sheets.sheets_of([PrizeList(self._state, self._table)], part)

    def clubs(self, by_federation: bool = False) -> list[Sheet]:
        best = self.tournament.club_table_players or 1
        return club_sheets.sheets(club_table([self._table], best, by_federation=by_federation))

    def square(self) -> list[Sheet]:
        """The square cross table by rank. Until there is a result, that is the wall chart."""
        return square_sheets.by_rank(self._state, self._table) if self.after_round else self.wall_chart()

    def wall_chart(self) -> list[Sheet]:
        return square_sheets.wall_chart(self._scheduled, standings_of(self._scheduled))

    def schedule(self) -> list[Sheet]:
        return schedule_sheets.by_round(self._scheduled)

    def games(self) -> list[Sheet]:
        return schedule_sheets.by_player(self._scheduled)

    def start_list(self) -> list[Sheet]:
        return schedule_sheets.start_list(self._scheduled)

    def schedule_pack(self) -> list[Sheet]:
        """What goes on the wall once the schedule is published."""
        return [*self.schedule(), *self.wall_chart()]

    def check_in(self) -> list[Sheet]:
        entries = [entry for entry in self._entries if not has_left(entry, len(self._published))]
        if not entries:
            raise Refused(printing.NO_PLAYERS())
        rows = [
            ["✓" if e.checked_in else "", *player_cells(e), e.federation, e.club_name, str(e.fide_id or "")]
            for e in alphabet.by_name(entries)
        ]
        columns = [
            Column(pgettext("a player is present", "Here"), Cell.TICK),
            *player_columns(),
            Column(_("Fed."), Cell.SHORT),
            Column(_("Club"), Cell.WORDS),
            Column(_("FIDE ID")),
        ]
        legend = ngettext("%(count)d player.", "%(count)d players.", len(rows)) % {"count": len(rows)}
        return [Listing(title=_("Check-in list"), columns=columns, rows=rows, legend=legend)]

    def poster(self) -> list[Sheet]:
        invitation = _("Scan for pairings, results and standings")
        return [Poster(title=_("Poster"), address=self.address, invitation=invitation)]

    @property
    def round(self) -> Round:
        if self._round is None:
            raise Refused(printing.NO_ROUND())
        return self._round

    @cached_property
    def after_round(self) -> int:
        """The last round that the standings, the cross table and the prize list count, or 0 if there is none."""
        if self._counts_every_result:
            return self._format.standings_round(self._state.rounds, self._state.event)
        last = self._round.number if self._round else 0
        return max((r.number for r in self._published if r.is_closed and r.number <= last), default=0)

    @property
    def is_partial(self) -> bool:
        """Whether those tables are the ones so far, and follow no round."""
        return self._counts_every_result and self.after_round > 0 and self._table.is_partial

    @property
    def pack_has_standings(self) -> bool:
        return self.after_round > 0 if self._counts_every_result else self.round.number > 1

    @cached_property
    def _counts_every_result(self) -> bool:
        """Whether the tables count all results, of any round. Those of an earlier round end with it."""
        current = self._format.current_round(self._published)
        return (
            self._format.ranks_rounds_in_play and current is not None and self.round.number >= current.number
        )

    @property
    def _start(self) -> str:
        """The round's start, to follow a title, if it has a time."""
        start = starts_by_round(self.tournament).get(self.round.number)
        return f" · {start_in_words(start)}" if isinstance(start, datetime) else ""

    @cached_property
    def _published(self) -> list[Round]:
        return rounds_of(self.tournament)

    @property
    def _scheduled(self) -> Snapshot:
        if not self._state.rounds:
            raise Refused(printing.NO_SCHEDULE())
        return self._state

    @property
    def _round_params(self) -> dict[str, int]:
        return {"round": self.round.number}

    @property
    def _draft_warning(self) -> str:
        return _("DRAFT: not published, may change") if self.round.is_draft else ""

    @cached_property
    def _entries(self) -> list[Entry]:
        return display_names.mark_all(self.tournament.entries.all())

    @cached_property
    def _sheet(self) -> boards.RoundSheet:
        return boards.sheet(self.round)

    @cached_property
    def _state(self) -> Snapshot:
        return snapshot(self.tournament)

    @cached_property
    def _table(self) -> Table:
        if not self.after_round:
            raise Refused(
                printing.NO_RESULT() if self._format.ranks_rounds_in_play else printing.NO_STANDINGS()
            )
        return standings_of(self._state, self.after_round)


def _is_lost_by_withdrawal(board: boards.Board) -> bool:
    """Whether the game was scheduled before a player left, so that nobody is to sit down to it."""
    is_entered = all(entry.is_entered_for(board.round_number) for entry in (board.white, board.black))
    return board.outcome.is_forfeit and not is_entered


def _seat(colour: str, entry: Entry) -> Seat:
    details = [entry.title, str(entry.rating or ""), _("Start number %(number)d") % {"number": entry.tpn}]
    return Seat(colour, name_of(entry), " · ".join(filter(None, details)))
