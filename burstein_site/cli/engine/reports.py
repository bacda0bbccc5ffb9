"""The checker's report and the checklist, laid out as bbpPairings' callers expect them."""

from collections.abc import Mapping
from itertools import groupby, zip_longest

from pairing import Board, Event, RoundCheck, System
from pairing._internal import Card, SearchLog, Strength, failed_search, pairing_cards, search_log_of

Numbers = Mapping[int, int]  # the file's pairing number for each TPN


def differences(name: str, check: RoundCheck, numbers: Numbers) -> str:
    def cell(board: Board | None) -> str:
        return f"{numbers[board.white]:>3} - {numbers.get(board.black, 0):>3}" if board else " " * 9

    lines = [f"{name}: Round #{check.round}"]
    if failed_search(check.log):
        lines += [f"No valid pairing exists for round {check.round}.", ""]
    elif not check.agrees:
        lines.append(f"  {'Checker pairings':<24}Tournament pairings ")
        lines += [
            f"    {cell(ours)}{'':16}{cell(theirs)}"
            for ours, theirs in zip_longest(check.expected, check.recorded)
        ]
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def checklists(event: Event, checks: list[RoundCheck], numbers: Numbers) -> list[str]:
    return [
        f"Round #{each.round}\n{checklist(event.before(each.round), search_log_of(each.log), numbers)}"
        for each in checks
    ]


def checklist(event: Event, log: SearchLog, numbers: Numbers) -> str:
    """One line for each player, in columns that end in tabs, with an empty line between scoregroups."""
    cards = {card.tpn: card for card in pairing_cards(event)}
    current = {log.bye.tpn: "(bye)"} if log.bye else {}
    for white, black, _ in log.boards:
        current |= {white: f"({numbers[black]}W)", black: f"({numbers[white]}B)"}
    is_dutch, past = log.system is System.DUTCH, range(1, log.round)

    def row(card: Card) -> list[str]:
        floats = [received.upper().strip("-") for received in card.floats]
        games = event.by_tpn[card.tpn].history(len(past))
        return [
            *(str(numbers[card.tpn]), f"{card.score:.1f}", card.colours.upper(), _preference(card)),
            "Y" if card.may_take_bye else "N",
            *(floats if is_dutch else (f"{card.buchholz:.1f}", f"{card.sonneborn_berger:.2f}")),
            *(current.get(card.tpn, ""), ""),
            *(str(numbers[game.opponent]) if game.opponent and game.is_game else "" for game in games),
        ]

    by_system = ("C14", "C16") if is_dutch else ("Buchholz", "Sonneborn-Berger")
    header = [
        "ID",
        "Pts",
        "-" * log.round,
        "Pref",
        "C2",
        *by_system,
        "Cur",
        "",
        *(f"R{number}" for number in past),
    ]
    rows = [row(cards[player.tpn]) for player in sorted(log.players, key=lambda player: -player.score)]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: list[str]) -> str:
        return "".join(f"{cell:>{width}}\t" for cell, width in zip(cells, widths, strict=True)) + "\n"

    groups = ("".join(map(line, group)) for _, group in groupby(rows, key=lambda cells: cells[1]))
    return "\n".join(["", line(header), *groups, "", ""])


def _preference(card: Card) -> str:
    colour, strength = card.preference
    if colour is None:
        return "A "
    return {Strength.MILD: f"{colour} ", Strength.STRONG: f"({colour.upper()})"}.get(
        strength, f"{colour.upper()} "
    )
