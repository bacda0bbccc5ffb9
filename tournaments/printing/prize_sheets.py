"""The printouts of the prize giving: a list to read out, a payout sheet and diplomas."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from pairing._internal import format_points
from tournaments.messages import prizes as refusals
from tournaments.models import Congress, Entry
from tournaments.printing.layouts import Cell, Column, Diploma, Listing, Printout, Sheet
from tournaments.printing.player_cells import name_of
from tournaments.printing.ranked_sheets import points_column, provisional_warning, rank_cell
from tournaments.services import alphabet, money
from tournaments.services.prizes import categories, explanations
from tournaments.services.prizes.prize_list import Line, PrizeList, Winners
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import dates_of
from tournaments.time_zones import with_offset

_PRIZE_COLUMN = 3  # it follows the name


def sheets_of(lists: Sequence[PrizeList], part: str) -> list[Sheet]:
    """One of `PARTS`, for each of the lists in turn."""
    if not (sheets := [sheet for prizes in lists for sheet in PARTS[part](prizes)]):
        raise Refused(refusals.NO_MONEY() if part == "payout" else refusals.NO_WINNERS())
    return sheets


def of_congress(congress: Congress, lists: Sequence[PrizeList], part: str) -> Printout:
    """What is read out begins with the last section, and a payout ends with the totals of all."""
    sheets = sheets_of(lists if part == "payout" else lists[::-1], part)
    if part == "payout" and len(lists) > 1:
        sheets.append(_payout_by_section(lists))
    shared = lists[0].tournament
    return Printout(
        language=get_language(),
        event=congress.name,
        facts=" · ".join(filter(None, [shared.place, dates_of(shared)])),
        title={"prizes": _("Prize list"), "payout": _("Payout sheet"), "diplomas": _("Diplomas")}[part],
        printed=_("Printed %(time)s") % {"time": with_offset(timezone.now())},
        sheets=sheets,
    )


def _read_out(prizes: PrizeList) -> list[Sheet]:
    table, lines = prizes.table, _last_first(prizes)
    if not lines:
        return []
    rows = [
        [
            *(name, str(line.number or ""), name_of(line.row.entry), line.row.entry.club_name),
            *(format_points(line.row.points), rank_cell(line.row)),
        ]
        for name, line in lines
    ]
    columns = [
        Column(_("Category"), Cell.WORDS),
        Column("#", strong=True),
        Column(_("Name"), Cell.WORDS, strong=True),
        Column(_("Club"), Cell.WORDS),
        points_column(),
        Column(pgettext("in the standings", "Rank")),
    ]
    title = _("Prize list after round %(number)s") % {"number": table.after_round}
    listing = Listing(
        title=_titled(prizes, _("Prize list so far") if table.is_partial else title),
        warning=provisional_warning(table),
        columns=columns,
        rows=rows,
        legend=" ".join([_("The last prize comes first."), *prizes.missing_details]),
        landscape=bool(prizes.fund),
    )
    won = [categories.prize_in_words(line.prize, prizes.tournament) for _name, line in lines]
    remarks = [_remarks(prizes, line) for _name, line in lines]
    if any(remarks):
        listing = listing.with_column(len(columns), Column("", Cell.SHORT), remarks)
    if any(won):
        listing = listing.with_column(_PRIZE_COLUMN, Column(_("Prize"), Cell.WORDS, strong=True), won)
    return [listing]


def _payout(prizes: PrizeList) -> list[Sheet]:
    """One line for each player, who signs once for all their money."""
    owed: dict[Entry, Decimal] = {}
    named: dict[Entry, list[str]] = {}
    for name, line in reversed(_last_first(prizes)):
        if line.prize.amount:
            entry = line.row.entry
            owed[entry] = owed.get(entry, 0) + line.prize.amount
            label = _prize_name(name, line)
            named.setdefault(entry, []).append(f"{label} ({_('Overruled')})" if line.overrule else label)
    if not owed:
        return []
    tournament = prizes.tournament
    rows = [
        [name_of(entry), "; ".join(named[entry]), money.in_words(owed[entry], tournament), ""]
        for entry in alphabet.by_name(owed)
    ]
    rows.append([_("Total"), _("Paid out by"), money.in_words(prizes.paid, tournament), ""])
    columns = [
        Column(_("Name"), Cell.WORDS, strong=True),
        Column(_("Prize"), Cell.WORDS),
        Column(_("Amount"), strong=True),
        Column(_("Signature"), Cell.SIGNATURE),
    ]
    totals = [
        f"{label}: {money.in_words(amount, tournament)}" for label, amount in explanations.totals(prizes)
    ]
    title = _titled(prizes, _("Payout sheet"))
    return [
        Listing(
            title=title, warning=_not_final([prizes]), columns=columns, rows=rows, legend=" · ".join(totals)
        )
    ]


def _payout_by_section(lists: Sequence[PrizeList]) -> Sheet:
    amounts = [(each.tournament.section_name, each.total, each.paid) for each in lists]
    totals, payouts = [each.total for each in lists], [each.paid for each in lists]
    amounts.append((_("Total"), sum(totals, Decimal(0)), sum(payouts, Decimal(0))))
    return Listing(
        title=_("Payout by section"),
        warning=_not_final([each for each in lists if each.total or each.paid]),
        columns=[
            Column(_("Section"), Cell.WORDS, strong=True),
            Column(_("Prize fund")),
            Column(_("Difference")),
            Column(_("To pay"), strong=True),
        ],
        rows=[
            [name, *(money.in_words(each, lists[0].tournament) for each in (total, paid - total, paid))]
            for name, total, paid in amounts
        ],
    )


def _diplomas(prizes: PrizeList) -> list[Sheet]:
    """In the order in which they are handed out. A diploma names no amount."""
    tournament = prizes.tournament
    return [
        Diploma(
            title=_("Diploma"),
            warning=_not_final([prizes]),
            event=tournament.name,
            name=name_of(line.row.entry),
            prize=_diploma_prize(winners, line) if prizes.fund else "",
            result=_("Rank: %(rank)s · Points: %(points)s")
            % {"rank": rank_cell(line.row), "points": format_points(line.row.points)},
            facts=" · ".join(filter(None, [tournament.place, dates_of(tournament)])),
            signatures=(_("Chief arbiter"), _("Organiser")),
        )
        for winners in reversed(prizes.winners)
        for line in reversed(winners.given)
    ]


def _diploma_prize(winners: Winners, line: Line) -> str:
    """Those who share a place are given the same words, since nothing puts one of them before another."""
    level = [each for each in winners.given if each.row.rank == line.row.rank and each.working]
    if line not in level or len(level) == 1:
        return _prize_name(winners.name, line)
    return f"{_prize_name(winners.name, level[0])} ({pgettext('a prize', 'Shared')})"


PARTS: dict[str, Callable[[PrizeList], list[Sheet]]] = {
    "prizes": _read_out,
    "payout": _payout,
    "diplomas": _diplomas,
}


def _last_first(prizes: PrizeList) -> list[tuple[str, Line]]:
    return [(winners.name, line) for winners in prizes.winners for line in winners.given][::-1]


def _prize_name(category: str, line: Line) -> str:
    if line.number is None:
        return category
    return _("%(category)s, prize %(number)d") % {"category": category, "number": line.number}


def _remarks(prizes: PrizeList, line: Line) -> str:
    remarks = [
        (line.overrule, _("Overruled")),
        (not line.overrule and line.working and line.working.pool.players > 1, pgettext("a prize", "Shared")),
        (prizes.table.has_left(line.row.entry), _("Withdrawn")),
    ]
    return ", ".join(text for applies, text in remarks if applies)


def _titled(prizes: PrizeList, title: str) -> str:
    tournament = prizes.tournament
    return f"{tournament.section_name} · {title}" if tournament.congress_id else title


def _not_final(lists: Sequence[PrizeList]) -> str:
    return "" if all(each.table.is_final for each in lists) else _("Provisional: play is not over")
