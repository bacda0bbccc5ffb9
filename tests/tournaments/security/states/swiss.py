"""Swiss events, from before round 1 to a corrected rating report."""

from tests.tournaments.building import enter, entry, open_round, pair_round, play_round, queue_round
from tests.tournaments.by_hand import Edit
from tests.tournaments.registering import open_form, register, registration_of
from tests.tournaments.security.awkward_site import FAR_OFF, KEPT, State
from tournaments.models import PairingJob, Registration, Tournament
from tournaments.services.participants import attendance, check_in, entries, fixed_tables, forbidden_groups
from tournaments.services.play import early_finish
from tournaments.services.rating_reports import answering, change_tracking, submitting
from tournaments.services.registration import admission, player_requests, registrations
from tournaments.services.state import board_outcomes, boards


def add_events(make_event, owner):
    return {
        "unpaired": State(
            _before_round_one(make_event(players=6, rounds=3), owner), r"/t/[^/]+/($|desk/|register/)"
        ),
        "in play": State(_in_play(make_event(players=7, rounds=4), owner), "/t/"),
        "draft": State(_with_a_draft(make_event(players=5, rounds=3), owner), "/desk/rounds/"),
        "outdated draft": State(
            _with_an_outdated_draft(make_event(players=6, rounds=3), owner), "/desk/(rounds|players)/$"
        ),
        "waiting": State(
            _waiting_for_the_engine(make_event(players=2, rounds=1), make_event(players=2, rounds=1)),
            "/jobs/",
        ),
        "report errors": State(
            _with_report_errors(make_event(players=2, rounds=1, played=1)),
            "/desk/(rounds|report|report/players)/$|/federation/",
        ),
        "returned": State(_returned(make_event(players=2, rounds=1, played=1), owner), "report"),
        "corrected": State(
            _corrected(make_event(players=3, rounds=2, played=2), owner), "report|/federation/|/prizes/"
        ),
        "ended early": State(_ended_early(make_event(players=2, rounds=2, played=1), owner), "/desk/finish/"),
    }


def requests(ask, events):
    desk = f"/t/{events['unpaired'].slug}/desk"
    yield ask("owner", f"{desk}/players/add/", "post", {"name": KEPT}, True)
    yield ask("owner", f"{desk}/check-in/", "post", {"q": "2"}, True)
    listed = " ".join(events["unpaired"].tiebreaks)
    # A change, no change, and a page that is out of date.
    for order, seen in (("WIN", listed), (listed, listed), ("WIN", "SB")):
        yield ask("owner", f"{desk}/settings/tiebreaks/", "post", {"order": order, "seen": seen})


def _before_round_one(event, owner):
    Tournament.objects.filter(pk=event.pk).update(check_in_required=True, baku=True)
    event.refresh_from_db()
    open_form(event, "manual", registration_closes=FAR_OFF)
    register(event, f"Новый {KEPT}", club_name=KEPT)
    admission.turn_away(register(event, f"Отказ {KEPT}"), Registration.State.DECLINED)
    register(event, f"Дважды {KEPT}", fide_id=900012)
    entries.add(event, {"name": f"Дважды {KEPT}", "fide_id": 900012}, by=owner)
    asking = registrations.renew_link(registration_of(event, 2))
    player_requests.ask_for_bye(asking, 1, "half_bye")
    player_requests.complete(asking, {"club_name": KEPT}, {})
    entries.remove(entries.add(event, {"name": f"Удалённый {KEPT}"}, by=owner), by=owner)
    renamed = entries.add(event, {"name": f"Прежний {KEPT}", "fide_id": 900020}, by=owner)
    entries.edit(renamed, {"name": "Другой", "fide_id": 900039}, by=owner)
    check_in.mark(entry(event, 1), by=owner)
    fixed_tables.fix(entry(event, 3), 2, by=owner)
    forbidden_groups.forbid(event, [entry(event, 1), entry(event, 2)], name=KEPT, by=owner)
    attendance.book_bye(entry(event, 4), 1, "half_bye", by=owner)
    attendance.withdraw(entry(event, 5), by=owner)
    return event


def _in_play(event, owner):
    open_form(event, registration_closes=FAR_OFF)
    play_round(event, board_outcomes.WHITE_WINS)
    attendance.book_bye(entry(event, 7), 2, "half_bye", by=owner)
    play_round(event, board_outcomes.POSTPONED)
    attendance.withdraw(entry(event, 6), by=owner)
    attendance.book_bye(entry(event, 5), 3, "zero_bye", by=owner)
    enter(event, boards.sheet(open_round(event)).boards[0], board_outcomes.WHITE_BY_FORFEIT)
    attendance.withdraw(entry(event, 4), by=owner)
    registrations.renew_link(registration_of(event, 1))
    return event


def _with_a_draft(event, owner):
    play_round(event, board_outcomes.POSTPONED)
    first = boards.sheet(pair_round(event)).boards[0]
    Edit(event, 2, {1: (first.black.tpn, first.white.tpn)}).save(KEPT, by=owner)
    return event


def _with_an_outdated_draft(event, owner):
    _with_a_draft(event, owner)
    enter(event, boards.sheet(event.rounds.get(number=1)).boards[0], board_outcomes.BLACK_WINS)
    return event


def _waiting_for_the_engine(event, ahead):
    PairingJob.objects.filter(pk=queue_round(ahead).pk).update(state="running", lease_until=FAR_OFF)
    queue_round(event)
    return event


def _ended_early(event, owner):
    early_finish.finish_early(event, by=owner)
    return event


def _with_report_errors(event):
    Tournament.objects.filter(pk=event.pk).update(fide_rated=True)
    event.entries.filter(tpn=1).update(fide_id=900047)  # with a rating that is not FIDE's
    return event


def _returned(event, owner):
    report = submitting.submit(event, by=owner).report
    answering.send_back(report, by=owner, seen=report.version, comment=KEPT)
    return event


def _corrected(event, owner):
    _returned(event, owner)
    entries.edit(entry(event, 1), {"name": f"Снова {KEPT}"}, by=owner)
    report = submitting.submit(event, by=owner).report
    answering.accept(report, by=owner, seen=report.version, comment=KEPT)
    entries.edit(entry(event, 2), {"name": f"Позже {KEPT}"}, by=owner)
    change_tracking.compare_all_changed()
    return event
