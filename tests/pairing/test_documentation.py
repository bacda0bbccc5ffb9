import doctest
from pathlib import Path


def test_the_library_s_examples_run():
    page = Path(__file__).resolve().parents[2] / "docs" / "library.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > 20
    assert not failed
