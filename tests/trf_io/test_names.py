from tests.trf_io.events import ROUND_ONE, player_line, trf
from trf_io import read_trf
from trf_io._names import fold, tidy


def test_terminal_colour_codes_are_no_part_of_a_name():
    text = trf("XXR 5", player_line(1, "1.0", "3 w 1", name="\x1b[1;31mEk, Bo\x1b[0m"), *ROUND_ONE[1:])
    assert read_trf(text).report.event.players[0].name == "Ek, Bo"


def test_a_name_with_a_flood_of_accents_is_still_read():
    """Normalised in one piece, this takes minutes."""
    flooded = "A" + "\u0301\u0323" * 150_000 + "sa"
    assert fold(flooded) == "asa"
    assert tidy(flooded).endswith("sa")
