"""An invented site with a value in every column, made through the services wherever one can."""

from datetime import UTC, date, datetime
from decimal import Decimal
from io import BytesIO
from uuid import UUID

from pairing import Result
from tests import kept
from tests.tournaments.building import (
    build_event,
    enter,
    entry,
    finish_round,
    open_round,
    pair_round,
    play_round,
    publish_schedule,
    queue_round,
    run_job,
)
from tests.tournaments.by_hand import Edit
from tests.tournaments.congresses import MASTERS, MINOR, build_congress
from tests.tournaments.federation.report_actions import accept, correct, send_back, top_board
from tests.tournaments.rating_list_loading import NATIONAL, load_list, queue_list
from tests.tournaments.registering import open_form, register, registration_of
from tests.trf_io.events import HEADER, player_line, trf
from tournaments import models
from tournaments.models import Role
from tournaments.models.fee_class import FeeClass
from tournaments.models.prize_fund import Prize
from tournaments.services import history
from tournaments.services.club_list import club_players, duplicates
from tournaments.services.imports import import_plan, importing
from tournaments.services.participants import (
    attendance,
    check_in,
    entries,
    fixed_tables,
    forbidden_groups,
    no_shows,
)
from tournaments.services.people import (
    accounts,
    administration,
    applications,
    invitations,
    members,
    passwords,
)
from tournaments.services.places import club_table_setting, expulsions, play_offs, typed_tiebreak
from tournaments.services.play import early_finish, results, rounds
from tournaments.services.prizes import fund, overrules
from tournaments.services.rating_lists import saved_columns
from tournaments.services.rating_reports import submitting
from tournaments.services.registration import (
    admission,
    announcements,
    desk_queue,
    fee_classes,
    mail_consent,
    payments,
    player_requests,
    registrations,
)
from tournaments.services.state import board_outcomes, boards
from tournaments.services.tournament import deletion, invitation, settings, tiebreak_order
from trf_io import read_trf

NEVER = datetime(2200, 1, 1, tzinfo=UTC)
DETAILS = {
    "latin_name": "Elkin, Boris",
    "rating": 1850,
    "fide_rating": 1801,
    "title": "CM",
    "fide_id": 900099,
    "national_id": "0042",
    "federation": "SWE",
    "sex": "m",
    "birth_date": "1980-02-29",
    "club_name": "Ладья",
}
ROUND_ONE = [
    *("7 w 1", "8 b =", "9 w 0", "10 b 1", "11 - +", "12 b 1"),
    *("1 b 0", "2 w =", "3 b 1", "4 w 0", "5 - -", "6 w 0"),
    "0000 - U",
]


def build():
    """Gives the paths of its private links."""
    admin = accounts.create_administrator(
        accounts.setup_token(),
        email=kept.ADMINISTRATOR,
        password=kept.PASSWORD,
        name="Åsa Ek",
        club_name="Şah Kulübü",
    )
    club = models.Club.objects.get()
    staff = accounts.sign_up(email="staff@example.org", password=kept.PASSWORD, name="Rita Rating")
    administration.set_federation_staff(staff, True)
    members.set_role(club, staff, Role.ARBITER)
    load_list()
    load_list(NATIONAL + b"no id;;;;;;\n")
    load_list(b"This is no list.")
    saved_columns.save(saved_columns.reader(BytesIO(NATIONAL), "list.csv", None, None).columns)

    winter = _winter_open(club, admin)
    registration = _registrations(winter, admin)
    pair_round(winter)
    _rapid_cup(club, admin)
    _closed_group(club, admin)
    _congress(club, admin)
    _reported_events(club, admin, staff)
    deletion.delete(settings.create(club, {"name": "Deleted Cup"}, by=admin, is_sample=True), by=admin)
    _club_list(club)

    helper = accounts.sign_up(email="helper@example.org", password=kept.PASSWORD)
    members.set_role(club, helper, Role.RESULTS, winter)
    administration.change_settings({"sign_up": "approved", "backup_every_hours": 12, "backups_kept": 3})
    applications.start_club(helper, "Rooks")
    applications.refuse(helper.application)
    links = {
        "entrant": registrations.link_path(registration),
        "invitation": invitations.path_of(
            invitations.invite(club, Role.RESULTS, winter, by=admin, email="g@example.org")
        ),
        "password": passwords.issue_link(helper),
    }
    _traces_of_use(admin, registration)
    _work_in_hand(registration)
    models.PrivateLink.objects.update(expires_at=NEVER)
    return links


def _winter_open(club, by):
    """Imported after round 1, with an acceleration of its own. Rounds 2 to 4 bring every kind of record."""
    players = [
        player_line(tpn, "", block, name=f"Player {tpn:03}", rating=str(2400 - 30 * tpn))
        for tpn, block in enumerate(ROUND_ONE, 1)
    ]
    file = trf(*HEADER, "XXR 7", "XXA    1  1.0  0.5", *players)
    choices = {"name": "Winter Open", "system": "burstein", "visibility": "public"}
    event = importing.create(club, import_plan.prepare(read_trf(file), choices), by=by)
    more = {"deputy_arbiters": "Dahl, Bo\nÖz, Can", "rating_kind": "standard", "rating_source": "national"}
    more |= {"description": "# Welcome\n\nAll *seven* rounds.", "venue": "Folkets hus", "contact": "Dahl, Bo"}
    more |= {"venue_address": "Storgatan 1\nÅre", "round_time_1": "19:00"}
    invitation.set_pdf(event, b"%PDF-1.4\n%%EOF\n", replacing="", by=by)
    more |= {"language": "sv", "time_zone": "Europe/Stockholm"}
    settings.update(event, more | {"bye_limit": 2, "last_bye_round": 6}, by=by)
    tiebreak_order.choose(event, ["BH/C1", "SB", "DE", "ARO"], replacing=event.tiebreaks, by=by)
    tiebreak_order.set_stand_in_rating(event, 1400, by=by)
    forbidden_groups.forbid(event, [entry(event, 1), entry(event, 2)], by=by, name="Family", last_round=6)
    for tpn, kind in ((3, Result.HALF_BYE), (4, Result.ZERO_BYE), (5, Result.FULL_BYE)):
        attendance.book_bye(entry(event, tpn), 2, kind, by=by)

    open_round(event)
    second = (
        board_outcomes.ODD[0],
        board_outcomes.UNRATED[0],
        board_outcomes.DOUBLE_FORFEIT,
        board_outcomes.POSTPONED,
        board_outcomes.POSTPONED,
    )
    for board, outcome in zip(boards.of_round(event.rounds.last()), second, strict=True):
        results.record(event, board.id, outcome, replacing=board.outcome, by=by, until=date(2026, 5, 1))
    results.check(event, top_board(event, 2).id, second[0], by=by)
    no_shows.keep(no_shows.undecided_entries(event, 2)[0], 2, by=by)

    entries.add(event, {"name": "Ёлкин, Борис", **DETAILS}, by=by, missed_rounds=Result.HALF_BYE)
    entries.edit(entry(event, 13), {"club_name": "Ладья"}, by=by)
    models.Entry.objects.filter(tournament=event, tpn=13).update(k_factor=20, fide_k_factor=40)
    forbidden_groups.forbid_club(event, "Ладья", by=by)
    third = Edit(event, 3, {board: (2 * board, 2 * board - 1) for board in range(1, 8)}).save(
        "The computer was down", by
    )
    rounds.publish(third, by=by)
    enter(event, boards.postponed(event)[0], board_outcomes.WHITE_WINS, by=by)
    finish_round(third)
    correct(event, board_outcomes.BLACK_WINS, round=1, swap=True)  # too late for all but the rating

    attendance.book_bye(entry(event, 12), 6, Result.HALF_BYE, by=by)
    attendance.withdraw(entry(event, 12), by=by)
    fixed_tables.fix(entry(event, 9), 3, by=by)
    fourth = open_round(event)
    top = top_board(event, 4)
    Edit(event, 4, {top.number: (top.black.tpn, top.white.tpn)}).save("They sat the other way round", by)
    finish_round(fourth)
    settings.update(event, {"prize_sharing": "hort"}, by=by)
    places = fund.add(event, [Prize(Decimal(500), "Cup"), Prize(Decimal(300))], {}, by=by)
    overrules.overrule(
        entry(event, 5), places.key, amount=Decimal(20), trophy="Book", reason="Best game", by=by
    )
    overrules.overrule(entry(event, 6), places.key, is_left_out=True, reason="Plays as a filler", by=by)
    attendance.withdraw(entry(event, 1), by=by)
    history.undo(event, event.history.first().revision, by=by)
    attendance.book_bye(entry(event, 2), 6, Result.HALF_BYE, by=by)
    typed_tiebreak.update(event, {typed_tiebreak.NAME: "Problems", str(entry(event, 2).pk): "2.5"}, by=by)
    club_table_setting.set_players(event, 3, by=by)
    return event


def _registrations(event, by):
    """One in each state. Gives the one who is entered, and has a request of each kind."""
    terms = {"registration_opens": "2026-01-01 00:00+00:00", "registration_closes": NEVER}
    open_form(event, "manual", capacity=14, registration_note="The fee is €10.", **terms)
    for state in ("declined", "cancelled"):
        admission.turn_away(register(event, f"{state.title()}, Pat"), state)
    contact = {"email": "cem@example.org", "phone": "+46 70 000 00 00", "language": "tr"}
    admission.register(event, {"name": "Aydın, Cem", **DETAILS, "fide_id": 900098}, contact, form_token="a1")
    register(event, "Waiting, Pat")

    registration = registrations.renew_link(registration_of(event, 2))
    paying = {"currency": "EUR", "late_fees_from": "2026-04-01", "payment_instructions": "At the door."}
    classes = [FeeClass("Junior", Decimal("7.5"), Decimal(10))]
    fee_classes.update(event, classes, paying | {"payment_link": "https://pay.example.org/"}, by=by)
    payments.give_class(event, [payments.Payer.of(registration)], "Junior")
    announcements.post([event], "Round 5 starts at noon.", token="a" * 32, by=by, by_mail=False)
    mail_consent.record(event.registrations.get(email="cem@example.org"), is_wanted=False)
    registrations.mark_paid(registration, paid=True)
    player_requests.ask_for_bye(registration, 5, Result.HALF_BYE)
    player_requests.ask_to_play(registration, 6)
    player_requests.complete(registration, {"national_id": "A-12"}, {"email": "player@example.org"})
    player_requests.withdraw(registration)
    desk_queue.decline(event, registration.requests.last().pk)
    registration.requests.create(kind="check_in")
    return registration


def _rapid_cup(club, by):
    """Private, with Baku, check-in and a scoring of its own, and in the middle of a round."""
    worth = {"win": 3, "draw": "1.5", "allocated_bye": 2, "forfeit_win": "2.5", "forfeit_loss": "0.1"}
    worth |= {"full_bye": "2.9", "half_bye": "1.4", "zero_bye": "0.2", "postponed": 1}
    points = {f"{kind}_points": value for kind, value in worth.items()}
    rules = {"system": "dutch", "baku": True, "check_in_required": True, "visibility": "private"}
    event = build_event(club, by, players=7, rounds=3, name="Rapid Cup", **rules, **points)
    settings.draw_initial_colour(event, by=by)
    check_in.mark_everyone(event, by=by, present=True)
    play_round(event)
    assert run_job(queue_round(event, nodes=1)).failure == "limit"
    open_round(event)
    enter(event, top_board(event, 2), board_outcomes.DRAW, by=by)


def _congress(club, by):
    """Two formats, and a limit of each kind."""
    women = MASTERS | {"min_age": 18, "max_age": 49, "only_sex": "w"}
    _made, (minor, _women) = build_congress(club, by, [MINOR, women], players=[4])
    play_round(minor)


def _closed_group(club, by):
    """A double round robin of an odd field, with a game played out of turn and a withdrawal."""
    rules = {"format": "round_robin", "cycles": 2, "swaps_rounds": False}
    event = publish_schedule(build_event(club, by, players=5, name="Closed Group", **rules))
    finish_round(event.rounds.first())
    enter(event, top_board(event, 7), board_outcomes.DRAW, by=by)
    attendance.withdraw(entry(event, 4), by=by)
    expulsions.expel(entry(event, 4), "Left without notice", by=by)
    drawn = build_event(club, by, players=2, rounds=1, name="Drawn Match")
    play_round(drawn, board_outcomes.DRAW)
    play_offs.set_order(drawn, Decimal("0.5"), {entry(drawn, 2).pk: "1", entry(drawn, 1).pk: "2"}, by=by)


def _reported_events(club, by, staff):
    """A report in each state. The accepted one was ended early, and has a correction that staff let pass."""
    header = {"place": "Malmö", "federation": "SWE", "start_date": "2026-03-06", "end_date": "2026-03-08"}
    header |= {"time_control": "90 min + 30 s", "round_date_1": "2026-03-06", "fide_rated": True}
    players = [
        {"name": f"Rated, {name}", **DETAILS, "latin_name": "", "fide_id": 900100 + n, "national_id": ""}
        for n, name in enumerate(("Ann", "Bo"))
    ]
    for name, planned in (("Waiting", 1), ("Returned", 1), ("Accepted", 2)):
        event = build_event(club, by, players, planned, played=1, name=f"{name} Match", visibility="unlisted")
        settings.update(event, header, by=by)
        if name == "Waiting":
            entries.edit(entry(event, 2), {"fide_id": None}, by=by)  # for the federation to issue
        early_finish.finish_early(event, by=by)
        report = submitting.submit(event, by=by, note="With thanks.").report
        if name == "Returned":
            send_back(report, by=staff)
        elif name == "Accepted":
            accept(report, by=staff)
            correct(event)
            accept(report, by=staff)


def _club_list(club):
    first, second = (
        club_players.add(club, {"name": name, "rapid_rating": 1700, "blitz_rating": 1600})
        for name in ("Lindqvist, Maja", "Lindkvist, Maja")
    )
    duplicates.tell_apart(first, second)


def _traces_of_use(admin, registration):
    """What only a browser, a mail server and a busy worker leave."""
    now = datetime.now(UTC)
    models.User.objects.filter(pk=admin.pk).update(last_login=now)
    models.Registration.objects.filter(pk=registration.pk).update(mailed_pairing=f"{now} 1 w 7")
    models.PairingJob.objects.filter(failure="limit").update(
        requested_by=admin, attempts=3, crashes=1, done=2, total=7, sent_at=now, gave_way_at=now
    )


def _work_in_hand(registration):
    """What a site that is running leaves in its database, and a backup leaves out."""
    queue_list()
    models.OutgoingMail.objects.create(
        kind="entrant_message", about=registration.pk, item="a" * 32, attempts=1, problem="TimeoutError"
    )
    models.Heartbeat.objects.create(
        id=UUID(int=1), service="worker", host="worker.example.org", key_mark="0" * 16, at=datetime.now(UTC)
    )
