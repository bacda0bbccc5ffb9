"""Gacrux, FIDE's checker, as an independent reader of our files."""

import sys
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker
from gacrux.trf2json import trf2json


def _run(program, text, folder, *words):
    source, target = folder / "event.trf", folder / "answer.txt"
    source.write_text(text, newline="")
    with patch.object(sys, "argv", ["gacrux", "-i", str(source), "-o", str(target), "-d", "T", *words]):
        status = program().common_main()
    assert status == 0, target.read_text()
    return [line.split() for line in target.read_text().splitlines() if line]


def gacrux_tournament(text):
    """The file as Gacrux reads it, with its `competitors` and its `gameList`."""
    reader = trf2json()
    reader.parse_file(text, 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def gacrux_standings(text, folder, after, codes, options=("-s",)):
    """Each TPN's rank, and the printed values of its points and tie-breaks."""
    rows = _run(tiebreakchecker, text, folder, *options, "-n", str(after), "-t", "PTS", *codes)[1:]
    return {int(tpn): (int(rank), values) for tpn, rank, *values in rows}


def gacrux_pairs(text, folder, options=("-m", "dutch")):
    return [
        (int(white), int(black)) for white, black in _run(pairingchecker, text, folder, "-p", *options)[1:]
    ]
