import codecs
import gzip
import json
from decimal import Decimal
from io import BytesIO

import pytest
from django.db.models import JSONField
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tests.tournaments.building import enter, entry, pair_round, play_round
from tests.tournaments.stored import lines_of, loads_back_equal, sealed, whole_database
from tests.tournaments.views.reading import at
from tournaments.exports import trf
from tournaments.models import Club, Entry, ImportedEvent, Record, Tournament
from tournaments.models.prize_fund import Prize
from tournaments.services import history, saves
from tournaments.services.imports import import_plan, importing, round_checks
from tournaments.services.participants import attendance, entries, forbidden_groups
from tournaments.services.play import corrections, rounds
from tournaments.services.prizes import fund, overrules
from tournaments.services.refusals import Refused
from tournaments.services.saves import columns
from tournaments.services.saves.file_format import MEGABYTE
from tournaments.services.state import board_outcomes, boards
from tournaments.services.storage.tournament_tables import TABLES
from trf_io import read_trf

# Leaving any other column out of a save must be decided here, and said in docs/saves.md.
LEFT_OUT = {
    "tournament": {
        "club_id",
        "slug",
        "revision",
        "part_revisions",
        "deleted_at",
        "is_loading",
        "congress_id",
        "section_position",
    },
    "entry": {"player_id", "folded_name"},
    "record": {"entered_by_id"},
    "historyentry": {"user_id", "revision", "changes", "is_restore_point", "token", "search_text"},
}


@pytest.fixture
def event(make_event, owner):
    """With a row in every table, and a draft."""
    event = make_event(players=7, baku=True)
    entries.edit(entry(event, 2), {"name": "Борис Ёлкин", "birth_date": "1990-01-31"}, by=owner)
    forbidden_groups.forbid(event, [entry(event, 1), entry(event, 2)], by=owner, name="Family")
    round = play_round(event)
    enter(event, boards.sheet(round).boards[0], board_outcomes.POSTPONED, by=owner)
    board = boards.sheet(round).boards[1]
    seen = corrections.preview(event, board.id, board.outcome, swap=True).digest
    corrections.apply(event, board.id, board.outcome, swap=True, seen=seen, by=owner)
    entries.add(event, {"name": "Late", "rating": 2800}, by=owner)
    history.undo(event, event.revision, by=owner)
    attendance.book_bye(entry(event, 3), 4, "half_bye", by=owner)
    ImportedEvent.objects.create(tournament=event, trf=round.engine_input, entry_ids=round.entry_ids)
    places = fund.add(event, [Prize(Decimal(100))], {}, by=owner)
    overrules.overrule(entry(event, 4), places.key, is_left_out=True, reason="A filler", by=owner)
    pair_round(event)
    return event


def load(club, content):
    return saves.load(club, BytesIO(content), by=None)


def refusal(club, content):
    before = whole_database()
    with pytest.raises(Refused) as refused:
        load(club, content)
    assert whole_database() == before
    return str(refused.value)


def altered(save, table, **values):
    lines = lines_of(save)
    next(row for row in lines[1:] if row[0] == table)[1].update(values)
    return sealed(lines)


def test_a_save_has_every_column_but_those_listed(event):
    in_file = {table: set(values) for table, values in lines_of(saves.save(event))[1:]}
    for name, table in TABLES.items():
        stored = {field.attname for field in table.model._meta.fields} - {"id", "tournament_id"}
        assert in_file[name] == stored - LEFT_OUT.get(name, set()), name


def test_every_json_column_has_a_rule():
    found = {
        f"{table.name}.{name}"
        for table in TABLES.values()
        for name, field in columns.saved_fields(table).items()
        if isinstance(field, JSONField)
    }
    assert "round.log" in found
    assert found <= columns.RULES.keys()


def test_a_save_loads_into_another_club_and_play_goes_on(event, outsider):
    theirs = Club.objects.get(memberships__user=outsider)
    copy = loads_back_equal(event, theirs)
    assert trf.export(copy).content == trf.export(event).content
    assert {e.player.club for e in copy.entries.all()} == {theirs}
    assert copy.baku_last_entry.tournament == copy
    assert set(copy.rounds.first().entry_ids.values()) == {e.pk for e in copy.entries.all()}
    assert not copy.records.exclude(entered_by=None).exists()
    assert not copy.history.exclude(user=None).exists()
    assert copy.history.filter(user_name="Olga Owner").exists()
    assert "Entered Late" not in map(str, history.not_undone(copy.history.all()))
    rounds.publish(copy.rounds.last(), by=None)
    assert event.rounds.last().is_draft


def test_a_draft_that_was_out_of_date_still_is(event, club):
    attendance.withdraw(entry(event, 1), by=None)
    with pytest.raises(Refused, match="changed since"):
        rounds.publish(load(club, saves.save(event)).rounds.last(), by=None)


def test_a_save_that_was_unpacked_and_resaved_reads_the_same(event, club):
    text = gzip.decompress(saves.save(event)).decode()
    respaced = "\n".join(json.dumps(json.loads(line)) for line in text.splitlines())
    windows = respaced.replace("\n", "\r\n")
    for content in (
        text.encode(),
        codecs.BOM_UTF8 + windows.encode(),
        windows.encode("utf-16"),
        f"\n{text}\n\n".encode(),
    ):
        assert trf.export(load(club, content)).content == trf.export(event).content


def test_a_column_that_an_older_save_lacks_takes_its_default(event, club):
    lines = lines_of(saves.save(event))
    for _table, values in lines[1:]:
        values.pop("checked", None), values.pop("hand_edits", None)
    assert trf.export(load(club, sealed(lines))).content == trf.export(event).content


def test_a_file_that_is_damaged_newer_or_no_save_is_refused_with_the_reason(event, club):
    save = saves.save(event)
    text, (header, *rows) = gzip.decompress(save), lines_of(save)
    for content, reason in [
        (b"", "empty"),
        (trf.export(event).content, "not a Burstein tournament save"),
        (b"PK\x03\x04\xff\xfe\x80", "not a Burstein tournament save"),
        (save[:-200], "cut short"),
        (save[:-8] + bytes(8), "cannot be unpacked"),
        (text[: len(text) // 2], "cut short"),
        (text.replace(b'"rating":2399', b'"rating":2398'), "checksum does not match"),
        (
            sealed([header | {"version": 2, "program": "9.0"}, *rows]),
            "newer version of Burstein (9.0, format 2)",
        ),
        (sealed([header | {"version": "1"}, *rows]), "which version"),
        (sealed([header]), "holds no tournament"),
        (sealed([header, *rows[1:]]), "line 2: the tournament must come first"),
        (sealed([header, rows[0], *rows]), "limit of 1"),
        (sealed([header, *rows[:2], *rows[1:]]), "line 4: it repeats another row"),
        (sealed([header, *rows[:-3], *rows[-2:]]), "record does not match"),
        (sealed([header, *rows, "[" * 100_000]), "not JSON"),
        (sealed([header, *rows, {}]), "not a row"),
        (sealed([header, *rows, ["record", {}]]), "is missing"),
        (sealed([header, *(row for row in rows if row[0] != "round")]), "is not paired"),
    ]:
        assert reason in refusal(club, content)


def test_a_value_that_the_desk_could_never_store_is_refused_by_its_place(event, club):
    save = saves.save(event)
    for table, values, reason in [
        ("entry", {"rating": 10_000}, "line 3: entry.rating. A rating is"),
        ("entry", {"name": "A\n001 forged line"}, "control character"),
        ("entry", {"name": "\ud800"}, "not JSON"),
        ("entry", {"virtual_points": ["NaN"]}, "entry.virtual_points"),
        ("tournament", {"tiebreaks": ["LUCK"]}, "tournament.tiebreaks"),
        ("tournament", {"name": ""}, "tournament.name. This field cannot be blank"),
        ("tournament", {"win_points": "0"}, "better results score more"),
        ("tournament", {"created_at": "9999-12-31T23:59:59-12:00"}, "created_at"),
        ("round", {"log": {"format": 1}}, "round.log"),
        ("round", {"engine_input": "001 nonsense"}, "round.engine_input"),
        ("round", {"number": 3}, "Round 1 is missing"),
        ("historyentry", {"summary": "a\0b"}, "not JSON"),
    ]:
        assert reason in refusal(club, altered(save, table, **values))


def test_a_message_that_some_reader_could_not_be_shown_is_refused(event, club):
    save = saves.save(event)
    too_early = "0001-01-01T00:00+14:00"
    for code, values in [
        ("moment", {"value": "2026-01-01T10:00"}),
        ("moment", {"value": too_early}),
        ("bye-policy.too-many", {"name": "Kim", "rounds": "1, 2", "limit": 1, "count": "two"}),
        ("list", {"items": [""] * 1000, "separator": "x" * 1000}),  # 5 kB that make a megabyte
    ]:
        summary = {"code": code, "values": values}
        assert "historyentry.summary" in refusal(club, altered(save, "historyentry", summary=summary))
    edit = {"at": too_early, "by": "", "reason": "", "changes": [], "breaches": []}
    assert "round.hand_edits" in refusal(club, altered(save, "round", hand_edits=[edit]))


def test_a_save_cannot_reach_other_rows_or_accounts(event, make_event, club, owner):
    save, other = saves.save(event), make_event()
    theirs = entry(other, 8)
    for table, values in [
        ("tournament", {"club_id": club.pk}),
        ("tournament", {"slug": other.slug}),
        ("tournament", {"id": other.pk}),
        ("tournament", {"baku_last_entry_id": theirs.pk}),
        ("entry", {"id": theirs.pk}),
        ("entry", {"tournament_id": other.pk}),
        ("entry", {"player_id": theirs.player_id}),
        ("record", {"entry_id": theirs.pk}),
        ("record", {"entry_id": -1}),
        ("record", {"entered_by_id": owner.pk}),
        ("round", {"entry_ids": {"1": theirs.pk}}),
        ("forbiddengroup_entries", {"entry_id": theirs.pk}),
        ("historyentry", {"user_id": owner.pk}),
        ("historyentry", {"data": {"entry": theirs.pk}}),
        ("historyentry", {"changes": [["entry", theirs.pk, "added", {}]]}),
        ("historyentry", {"data": {"state": {"player_id": theirs.player_id}}}),
    ]:
        assert next(iter(values)) in refusal(club, altered(save, table, **values))
    for table in ("user", "membership", "club", "pairingjob"):
        assert f"does not know “{table}”" in refusal(club, sealed([*lines_of(save), [table, {}]]))


def test_a_file_past_a_limit_is_refused(event, club, monkeypatch):
    header = json.dumps(lines_of(saves.save(event))[0]).encode() + b"\n"
    assert "limit of 50 MB" in refusal(club, bytes(50 * MEGABYTE + 1))
    assert "Line 2 of the file is over the limit of 8 MB" in refusal(
        club, gzip.compress(header + b"0" * 9 * MEGABYTE, 1)
    )
    monkeypatch.setattr(saves, "FORMAT", saves.FORMAT._replace(max_unpacked_bytes=MEGABYTE, max_lines=2000))
    assert "limit of 2,000 lines" in refusal(club, gzip.compress(header + b"\n" * 5000))
    assert "unpacks to more than" in refusal(club, gzip.compress(header + (b" " * 9999 + b"\n") * 200))


ODD_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        -1,
        3,
        51,
        40_000,
        2**70,
        0.5,
        "",
        "x",
        "w",
        "draft",
        "win",
        "1e999",
        "NaN",
        [],
        [""],
        {},
        {"1": 1},
    ]
)


@hypothesis_settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(table=st.integers(0, 99), column=st.integers(0, 99), value=ODD_VALUES)
def test_any_one_value_either_is_refused_or_gives_a_tournament_that_opens(
    event, club, owner, client, table, column, value
):
    save = saves.save(event)
    table = list(TABLES.values())[table % len(TABLES)]
    names = list(columns.saved_fields(table))
    counts = [model.objects.count() for model in (Tournament, Entry, Record)]
    try:
        copy = load(club, altered(save, table.name, **{names[column % len(names)]: value}))
    except Refused:
        assert [model.objects.count() for model in (Tournament, Entry, Record)] == counts
    else:
        client.force_login(owner)
        for address in (at("desk_history", copy), at("desk_round", copy, 1), at("crosstable", copy)):
            assert client.get(address).status_code == 200


def test_an_imported_event_loads_back_equal(event, club):
    reading = read_trf(trf.export(event).content)
    plan = import_plan.prepare(reading, import_plan.suggested_choices(reading))
    loads_back_equal(importing.create(club, plan, by=None), club)


def imported(club, text):
    return importing.create(club, import_plan.prepare(read_trf(text), {}), by=None)


def test_imported_rounds_can_be_checked_in_a_save_that_lacks_one_of_their_players(make_event, club):
    event = make_event()
    attendance.withdraw(entry(event, 8), by=None)
    play_round(event)
    event = imported(club, trf.export(event).content)
    entries.remove(entry(event, 8), by=None)
    assert round_checks.check_again(loads_back_equal(event, club), 1) == round_checks.Differences([], [])


def test_no_file_brings_in_more_forbidden_pairs_than_the_limit(make_event, club):
    event = make_event(players=2)
    with pytest.raises(Refused, match="20,000"):
        imported(club, trf.export(event).content + b"XXP 1 2\r\n" * 10_001)
    groups = [["forbiddengroup", {}]] * 25_001
    assert "25000" in refusal(club, sealed([*lines_of(saves.save(event)), *groups]))
