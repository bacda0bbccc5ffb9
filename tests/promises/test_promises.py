"""Programs that use this release keep working with later ones: see docs/promises.md."""

import pkgutil
import re
from pathlib import Path

import pytest

from tests.promises import surface
from tests.site.programs import ROOT

LIST = Path(__file__).with_name("promises.txt")


def promised(section):
    text = LIST.read_text(encoding="utf-8").partition(f"\n[{section}]\n")[2].partition("\n[")[0]
    return list(filter(None, text.splitlines()))


def assert_kept(section, offered):
    offered, listed = list(offered), promised(section)
    broken = [line for line in listed if line not in offered]
    new = [line for line in offered if line not in listed]
    if broken:
        pytest.fail("\n".join(["Programs rely on these, so bring them back:", *broken, "", "New:", *new]))
    if new:
        pytest.fail("\n".join([f"If these are meant to last, add them to [{section}] in {LIST.name}:", *new]))


@pytest.mark.parametrize("section", ["library", "commands", "settings"])
def test_what_is_offered_is_what_was_promised(section):
    assert_kept(section, getattr(surface, section)())


def test_the_public_json_has_the_promised_keys(client, make_event):
    event = make_event(players=3, rounds=3, played=1)
    feeds = {
        name: client.get(event.get_absolute_url() + name) for name in ("standings.json", "pairings.json")
    }
    assert_kept("json", (key for name, feed in feeds.items() for key in surface.json_keys(name, feed.json())))


@pytest.mark.parametrize("package", surface.PACKAGES, ids=lambda package: package.__name__)
def test_a_library_has_no_public_module(package):
    assert [
        each.name for each in pkgutil.iter_modules(package.__path__) if not each.name.startswith("_")
    ] == []


def test_the_manual_names_everything_that_the_libraries_promise():
    lines = [
        line.partition(" = ")[0] for line in promised("library") if line.startswith(("pairing.", "trf_io."))
    ]
    names = {name for line in lines for name in re.findall(r"(?<=\.)[A-Za-z_]\w*|\w+(?=:)", line)}
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    in_code = re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual)))
    assert sorted(names - set(in_code)) == []
