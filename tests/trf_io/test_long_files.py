"""Files within the limit of size whose work once grew far faster than they did."""

import pytest

from tests.trf_io.events import ROUND_ONE, codes, trf
from trf_io import Entry, FileTooLarge, read_entries, read_trf


def test_a_trf_cannot_ask_for_any_number_of_tiebreaks():
    reading = read_trf(trf("202 " + "BH,SB," * 1000, *ROUND_ONE))
    assert reading.report.header.tiebreaks == ("BH", "SB") * 25
    assert "too-many-tiebreaks" in codes(reading.findings)


def test_lines_without_a_row_count_towards_a_limit_too():
    with pytest.raises(FileTooLarge, match="100,000 lines"):
        read_entries("Ek, Bo\n" + "-\n" * 100_000)


def test_spaces_can_separate_cells_however_many_they_are():
    listed = read_entries('"sep= "\nName Rating\n“Ek, Bo” 1850' + " " * 9000)
    assert [row.entry for row in listed.rows] == [Entry("Ek, Bo", 1850)]
