import json
from decimal import Decimal
from io import BytesIO

import pytest
from django.apps import apps

from pairing import pair
from pairing._search_log import SearchLog
from tests.tournaments.building import entry, open_round, play_round, queue_round, run_job
from tests.tournaments.by_hand import Edit
from tests.tournaments.registering import open_form, register
from tests.tournaments.views.reading import at
from tournaments.exports import trf
from tournaments.jobs import search_process
from tournaments.models import OutgoingMail, PrivateLink, Registration, User
from tournaments.models.prize_fund import Prize
from tournaments.services import history, saves
from tournaments.services.club_list import club_players
from tournaments.services.history import integrity
from tournaments.services.imports import import_plan, importing, round_checks
from tournaments.services.participants import entries, forbidden_groups
from tournaments.services.people import clubs
from tournaments.services.personal_data import erasure, person_search
from tournaments.services.personal_data.export import as_plain_data
from tournaments.services.play import corrections, unpairing
from tournaments.services.prizes import fund, overrules
from tournaments.services.rating_reports import submitting
from tournaments.services.refusals import Refused
from tournaments.services.registration import desk_queue, player_requests, registrations
from tournaments.services.state import board_outcomes, boards
from tournaments.services.state.standings import standings
from tournaments.services.tournament import deletion, tiebreak_order
from trf_io import read_trf

NAME = "Åkerblom, Zenobia"
HER = {
    "name": NAME,
    "rating": 2500,
    "title": "WGM",
    "fide_id": 98765432101,
    "national_id": "QX-77",
    "birth_date": "1987-06-05",
    "club_name": "Vrigstad SK",
}
TRACES = (
    "kerblom",
    "kerbloom",
    "zenobia",
    "98765432101",
    "qx-77",
    "1987-06",
    "vrigstad",
    "zk@",
    "070 555",
    "wgm",
)
OTHERS = [{"name": f"Player {letter}", "rating": 2400 - n} for n, letter in enumerate("ABCDE")]


def traces(*wanted):
    """Every column of every table that holds one."""
    return {
        f"{model.__name__}.{column}"
        for model in apps.get_models(include_auto_created=True)
        for row in model._base_manager.values()
        for column, value in row.items()
        if any(trace in str(value).lower() for trace in wanted or TRACES) and column != "password"
    }


def erase(club, typed):
    erasure.erase(club, [find.key for find in person_search.search(club, typed)], by=None)


def table(event):
    return [(row.entry.pk, row.rank, row.points, row.tiebreaks) for row in standings(event).rows]


@pytest.fixture
def career(make_event, club, owner, settings):
    """She has left her name in every way there is."""
    settings.SENDS_MAIL = True
    event = make_event([HER | {"name": "Åkerbloom, Zenobia"}, *OTHERS], rounds=3)
    tiebreak_order.choose(event, ["ARO", "BH"], replacing=event.tiebreaks, by=owner)
    forbidden_groups.forbid(event, [entry(event, 1), entry(event, 6)], name="zenobia and her coach", by=owner)
    first = play_round(event, board_outcomes.USUAL[0])
    entries.edit(entry(event, 1), {"name": NAME, "national_id": "QX-77b"}, by=owner)
    history.undo(
        event, entries.edit(entry(event, 1), {"birth_date": ""}, by=owner).tournament.revision, by=owner
    )
    for unpaired in (True, False):
        round = open_round(event)
        board = next(b for b in boards.sheet(round).boards if NAME in (b.white.name, b.black.name))
        Edit(event, 2, {board.number: (board.black.tpn, board.white.tpn)}).save("Zenobia Akerblom sat wrong")
        if unpaired:
            unpairing.unpair(event.rounds.get(number=2), by=owner)
    board = boards.sheet(first).boards[0]
    plan = corrections.preview(event, board.id, board_outcomes.USUAL[1])
    corrections.apply(
        event, board.id, board_outcomes.USUAL[1], seen=plan.digest, reason="ÅKERBLOM protested", by=owner
    )
    category = fund.add(event, [Prize(Decimal(100))], {}, by=owner)
    for tpn, reason in ((1, "She has QX-77 fever"), (2, "Åkerblom gave it up"), (3, "Zenobia Åkerblom left")):
        overrules.overrule(entry(event, tpn), category.key, amount=Decimal(5), reason=reason, by=owner)
    overrules.lift(entry(event, 3), category.key, seen=event.prize_overrules.last().pk, by=owner)
    imported = importing.create(
        club, import_plan.prepare(read_trf(trf.export(event).content.decode()), {}), by=owner
    )
    loaded = saves.load(club, BytesIO(saves.save(event)), by=owner)
    deletion.delete(loaded, by=owner)

    stuck = make_event([HER, OTHERS[0]], rounds=3, played=1)
    assert run_job(queue_round(stuck)).failure == "no_pairing"
    left = make_event([HER, OTHERS[0]])
    entries.remove(entry(left, 1), by=owner)
    coming = open_form(make_event(OTHERS))
    registration = register(coming, email="zk@example.org", **HER)
    registrations.set_contact(registration, {"phone": "070 555 12"})
    player_requests.complete(registration, {"national_id": "QX-77c"}, {})
    desk_queue.grant(coming, registration.requests.get().pk, by=owner)  # which keeps the request, for an undo
    register(open_form(make_event(1), "manual"), "Zenobia Åkerblom", email="zk@example.org")
    return event, imported, left, coming


def test_all_is_exported_and_then_no_table_keeps_a_trace_and_no_result_changes(career, club, owner):
    event, imported, left, coming = career
    assert traces() >= {
        *(
            "ClubPlayer.name",
            "Entry.name",
            "Registration.email",
            "PlayerRequest.details",
            "ForbiddenGroup.name",
        ),
        *("HistoryEntry.summary", "HistoryEntry.data", "HistoryEntry.changes", "ImportedEvent.trf"),
        *("Round.engine_input", "Round.log", "Round.hand_edits", "PairingJob.log"),
    }
    check_export_holds_all_but_the_link(club)
    before, differences = (table(event), table(imported)), round_checks.check_again(imported, 1)

    erase(club, "akerblom")

    assert traces() == set()
    assert not (
        Registration.objects.exists() or PrivateLink.objects.exists() or OutgoingMail.objects.exists()
    )
    assert (table(event), table(imported)) == before
    assert (entry(event, 1).name, entry(event, 1).rating) == ("Erased player 1", 2500)
    assert [player.name for player in club.players.all()] == ["Player 001", *(p["name"] for p in OTHERS)]
    assert [each.name for each in coming.entries.all()] == [player["name"] for player in OTHERS]
    assert integrity.faults(event) == [] and round_checks.check_again(imported, 1) == differences
    for round in event.rounds.all():
        paired = pair(search_process.event_of(round.engine_input, event.system, {}))
        assert SearchLog.from_json(paired.log.to_json()).boards == SearchLog.from_json(round.log).boards

    # There is no way back, and the ways back to other moments still work.
    with pytest.raises(Refused, match="cannot be undone"):
        history.undo(event, event.history.get(action="entry.erase").revision, by=owner)
    history.restore(event, event.history.filter(is_restore_point=True).last().revision, by=owner)
    history.undo(left, left.history.get(action="entry.remove").revision, by=owner)
    saves.load(club, BytesIO(saves.save(left)), by=owner)
    assert (event.rounds.count(), entry(left, 1).name, traces()) == (0, "Erased player 1", set())
    assert not club.players.filter(name__startswith="Erased").exists()


def check_export_holds_all_but_the_link(club):
    subject = person_search.subject_of(club, [find.key for find in person_search.search(club, "zenobia")])
    data = as_plain_data(subject)
    text = json.dumps(data, default=str, ensure_ascii=False).lower()
    assert [trace for trace in TRACES if trace not in text] == []
    assert not any(link.selector in text for link in PrivateLink.objects.all())
    assert data["entries"][0]["rounds"][0]["opponent"] == "Player C"
    assert data["registrations"][0]["requests"][0]["details"] == {"national_id": "QX-77c"}
    assert "2400" not in json.dumps([line.get("earlier_details") for line in data["history"]])


def test_namesakes_and_longer_names_are_spared(make_event, club, owner):
    field = [{"name": "Li, Wei", "birth_date": "1990"}, {"name": "Li, Wei Ming"}, {"name": "Li, Weis"}]
    event = make_event([*field, {"name": "Li, Wei", "birth_date": "2012"}], played=1)
    elsewhere = make_event([{"name": "Li, Wei", "birth_date": "2012"}])
    abroad = importing.create(
        clubs.create("Other", owner=owner),
        import_plan.prepare(read_trf(trf.export(event).content.decode()), {}),
        by=None,
    )
    erasure.erase(club, [f"player-{club.players.get(birth_date='1990').pk}"], by=owner)
    kept = ["Erased player 1", "Li, Wei", "Li, Wei Ming", "Li, Weis"]
    round = event.rounds.get()
    assert sorted(each.name for each in event.entries.all()) == kept
    assert sorted(player.name for player in SearchLog.from_json(round.log).players) == kept
    assert sorted(player.name for player in read_trf(round.engine_input).report.event.players) == kept
    said = " ".join(event.history.values_list("summary", flat=True))
    assert "Li, Wei Ming" in said and "Li, Weis" in said
    assert elsewhere.history.first().summary == "Entered Li, Wei"
    assert abroad.entries.filter(name="Li, Wei").count() == 2


@pytest.mark.parametrize("left_as", ["entry", "registration", "removed"])
def test_someone_who_is_not_on_the_list_can_be_erased(make_event, club, owner, left_as):
    event = open_form(make_event(OTHERS[:1] if left_as == "registration" else [HER, OTHERS[0]]), "manual")
    if left_as == "registration":
        register(event, NAME, email="zk@example.org")
    else:
        club_players.remove(entry(event, 1).player)
    if left_as == "removed":
        entries.remove(entry(event, 1), by=owner)
    assert [find.key.partition("-")[0] for find in person_search.search(club, "zenobia")] == [left_as]
    erase(club, "zk@example.org" if left_as == "registration" else "zenobia")
    assert (traces(), person_search.search(club, "zenobia")) == (set(), [])


def test_a_search_that_is_under_way_does_not_store_the_name_again(make_event, club):
    event = make_event([HER, *OTHERS], played=1)

    def erase_meanwhile(request, *more, **options):
        erase(club, "zenobia")
        return search_process.answer(request, *more, **options)

    assert run_job(queue_round(event), erase_meanwhile).state == "cancelled"
    assert traces() == set()
    play_round(event)


def test_a_filed_report_is_the_federations_and_is_not_flagged(make_event, club, owner):
    days = {"start_date": "2026-04-18", "end_date": "2026-04-18", "place": "Visby", "federation": "SWE"}
    event = make_event([HER, *OTHERS], rounds=1, played=1, **days)
    User.objects.update(is_federation_staff=True)
    filed = submitting.submit(event, by=owner)
    erase(club, "zenobia")
    filed.report.refresh_from_db()
    assert (traces(), filed.report.is_corrected) == ({"Submission.trf"}, False)


def test_each_erased_player_of_an_event_has_a_name_of_their_own(make_event, club):
    event = make_event([HER, {"name": "Bo Ek"}], played=1)
    erase(club, "zenobia")
    erase(club, "bo ek")
    assert [each.name for each in event.entries.all()] == ["Erased player 1", "Erased player 2"]
    assert person_search.search(club, "erased") == []


def test_an_old_sentence_loses_its_reason_though_it_was_cut_short_before_the_name(make_event, club, owner):
    """Version 0.1.0 named four changes and then the reason. In a loaded save, only the hand edit names the rest."""
    event = make_event(players=10)
    seated = boards.sheet(open_round(event)).boards
    Edit(event, 1, {b.number: (b.black.tpn, b.white.tpn) for b in seated}).save("Migraine")
    action = event.history.filter(action="round.edit")
    action.update(summary=f"{action.get().summary} Reason: Migraine", reason="")
    saves.load(club, BytesIO(saves.save(event)), by=owner)
    erase(club, seated[4].white.name)
    assert traces("migraine") == set()


def test_the_players_table_and_the_titles_of_pages_translate_an_erased_name(make_event, club, client, owner):
    event = make_event(played=1)
    erased = entry(event, 1)
    erase(club, erased.name)
    client.force_login(owner)
    assert "Erased" not in client.get(at("desk_players", event), {"lang": "sv"}).text
    for route in ("player", "desk_registration_detail", "desk_fix_player"):
        assert "<title>Raderad spelare 1 " in client.get(at(route, event, erased.pk), {"lang": "sv"}).text
