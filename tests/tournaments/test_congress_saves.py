"""A congress's save loads whole or not at all, and each section's own save as a plain tournament."""

from copy import deepcopy
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.building import play_round
from tests.tournaments.congresses import build_congress
from tests.tournaments.stored import lines_of, loads_back_equal, sealed, whole_database
from tournaments.models import Congress
from tournaments.services.saves import congress_saves
from tournaments.services.saves.file_format import BadSave


def without_history(save):
    return [line for line in lines_of(save) if isinstance(line, dict) or "summary" not in line[1]]


def test_it_loads_whole_by_the_same_page_and_a_section_alone(client, club, owner):
    congress, sections = build_congress(club, owner, players=(4, 2, 3), visibility="private")
    play_round(sections[0])
    client.force_login(owner)
    save = client.get(f"/c/{congress.slug}/desk/save/").content
    answer = client.post(f"/clubs/{club.slug}/load/", {"file": SimpleUploadedFile("a.burstein", save)})
    loaded = Congress.objects.exclude(pk=congress.pk).get()
    assert answer.url == f"/c/{loaded.slug}/desk/"
    assert without_history(congress_saves.save(loaded)) == without_history(save)
    assert loads_back_equal(sections[0], club).congress is None


def test_a_fault_anywhere_is_named_and_stores_nothing(club, owner):
    congress, _sections = build_congress(club, owner, players=(2, 2, 2))
    lines, before = lines_of(congress_saves.save(congress)), whole_database()
    last = max(at for at, line in enumerate(lines[1:], 1) if line[0] == "tournament")

    def changed(at, **values):
        copy = deepcopy(lines)
        copy[at][1].update(values)
        return copy

    for damaged, message in (
        (changed(last + 1, rating="high"), f"line {last + 2}: entry.rating"),
        (changed(last, section_name="OPEN"), f"line {last + 1}: .* Another section has this name"),
        (changed(last, section_name=""), "needs a name"),
        (changed(last, visibility="private"), "the same in all sections"),
        (changed(1, name=" "), "line 2: congress.name"),
        (changed(1, name=7), "the congress must come first"),
        (changed(1, section_version=99), "newer version"),
        ([lines[0] | {"version": 99}, *lines[1:]], "newer version"),
        ([lines[0], *lines[2:]], "the congress must come first"),
        ([*lines[:2], *lines[3:]], "the tournament must come first"),
        ([*lines, lines[1]], "does not know “congress”"),
        (lines[:2], "holds no tournament"),
    ):
        with pytest.raises(BadSave, match=message):
            congress_saves.load(club, BytesIO(sealed(damaged)), by=None)
        assert whole_database() == before


def test_too_many_sections_are_refused_before_any_is_stored(club, django_assert_num_queries):
    header = {"format": "burstein-congress", "version": 1}
    sections = [["tournament", {"name": "Cup", "section_name": str(number)}] for number in range(41)]
    save = sealed([header, ["congress", {"name": "Cup", "section_version": 1}], *sections])
    with django_assert_num_queries(0), pytest.raises(BadSave, match="more sections than 40"):
        congress_saves.load(club, BytesIO(save), by=None)
