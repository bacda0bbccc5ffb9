"""FIDE's checker, Gacrux, as an oracle for Dutch rounds and Berger tables."""

import contextlib
import io
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from gacrux.pairing import pairing
from gacrux.pairingberger import pairing_berger
from gacrux.pairingchecker import pairingchecker

from pairing._cards import pairing_cards
from pairing._colour_preference import colour_difference
from trf_io import Report, write_trf


def gacrux_boards(event):
    """The set of (white, black), with the bye as (TPN, 0); None if it finds no pairing. Its board order differs."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "event.trf"), Path(folder, "pairs.txt")
        source.write_text(write_trf(Report(event), "trf26"), newline="")
        arguments = ["gacrux", "-i", str(source), "-o", str(output), "-p", "-m", "dutch", "-d", "T"]
        # Left to itself, it pairs a round again if all of that round's games were forfeited.
        arguments += ["-n", str(event.rounds_paired + 1)]
        with mock.patch.object(sys, "argv", arguments), contextlib.redirect_stdout(io.StringIO()):
            pairingchecker().common_main()
        count, *lines = output.read_text().strip().splitlines()
    assert int(count) == len(lines)
    return {tuple(map(int, line.split())) for line in lines} or None


class _BareField(pairing):
    """In place of what Gacrux builds from a file for each round, which is slow and which the table does not use."""

    showtime = reportlevel = verbose = checkonly = False
    crosstable = SimpleNamespace(set_scorelevel=lambda *_: None, update_crosstable=lambda *_: None)

    def __init__(self, tournament, rnd, params):
        self.rnd, self.numcompetitors = rnd, tournament["players"]
        self.opponents = defaultdict(lambda: defaultdict(dict))

    def remove_pairs(self, nodes, edges, pairs):
        return nodes, edges, 0


class _BergerTable(pairing_berger, _BareField):
    pass


def gacrux_schedule(players, format):
    """Each round's boards in order, and who rests."""
    tournament = {"players": players, "maxMeets": format.cycles, "pairingSystem": ["fide"] * format.swap}
    rounds = []
    for number in range(1, format.cycles * (players + players % 2 - 1) + 1):
        bracket, *_ = _BergerTable(tournament, number, {}).pair_bracket(0, [], [], None)
        pairs = [(pair["w"], pair["b"]) for pair in bracket["pairs"]]
        rounds.append(([pair for pair in pairs if pair[1]], next((w for w, b in pairs if not b), None)))
    return rounds


def gacrux_is_comparable(event):
    """It departs from the rules in C10 and 5.2.2 once a hand-made history has had a colour difference of three."""
    histories = (
        card.colours[:games] for card in pairing_cards(event) for games in range(len(card.colours) + 1)
    )
    return all(abs(colour_difference(history)) < 3 for history in histories)
