"""When a changed event is compared with its report: as the request ends, or else by the scheduler."""

import pytest
from django.db import OperationalError

from tests.tournaments.federation.report_actions import accept, correct_uncompared
from tests.tournaments.views.reading import at, words
from tournaments.jobs import dispatcher, mailer
from tournaments.models import OutgoingMail, RatingReport
from tournaments.services import outbox
from tournaments.services.people import accounts
from tournaments.services.rating_reports import answering, change_tracking
from tournaments.services.refusals import Refused


@pytest.fixture(autouse=True)
def accepted(report, settings):
    accept(report)
    settings.SENDS_MAIL = True


def flags_and_letters():
    return RatingReport.objects.filter(RatingReport.CORRECTED).count(), OutgoingMail.objects.count()


def undo_the_last_result(desk, event):
    return desk.post(at("desk_undo", event, event.history.first().revision))


def test_a_change_at_the_desk_is_flagged_and_mailed_before_it_is_answered(event, desk):
    undo_the_last_result(desk, event)
    assert flags_and_letters() == (1, 1)


def test_a_desk_does_not_wait_for_the_report_of_another_event(event, desk, make_event):
    other = make_event(players=4, played=1, name="Other")
    correct_uncompared(event)
    assert undo_the_last_result(desk, other).status_code == 302
    assert flags_and_letters() == (0, 0) and RatingReport.objects.get().uncompared_revision


def test_letters_about_a_report_take_their_readers_language(event, desk, owner, officer, mailoutbox):
    accounts.set_language(owner, "sv")
    accounts.set_language(officer, "tr")
    undo_the_last_result(desk, event)
    outbox.post("report_answer", [RatingReport.objects.get().pk])
    mailer.send_due()
    sent = {letter.to[0]: letter.extra_headers["Content-Language"] for letter in mailoutbox}
    assert sent == {owner.email: "sv", officer.email: "tr"}


def test_pages_show_a_change_that_no_request_compared_and_the_scheduler_stores_it(event, report, staff, desk):
    correct_uncompared(event)
    assert "Corrected" in words(staff.get(f"/federation/reports/{report.pk}/"))
    assert "has changed since its report was accepted" in words(desk.get(at("desk_report", event)))
    assert flags_and_letters() == (0, 0)
    assert change_tracking.compare_all_changed in dispatcher.PERIODIC_TASKS
    for _ in range(2):
        change_tracking.compare_all_changed()
        assert flags_and_letters() == (1, 1)


def test_an_answer_is_refused_after_a_change_that_was_not_compared_yet(event, report):
    correct_uncompared(event)
    with pytest.raises(Refused, match="The event has changed since it was submitted"):
        answering.accept(report, by=None, seen=report.version)
    assert flags_and_letters() == (1, 1)


def test_a_change_during_the_comparison_leaves_the_report_to_be_compared_again(event, report):
    correct_uncompared(event)
    report.refresh_from_db()
    correct_uncompared(event, round=2)
    change_tracking.compare(report)
    assert report.uncompared_revision == event.revision and flags_and_letters() == (0, 0)


@pytest.mark.parametrize("fault", [OperationalError("database is locked"), ValueError()])
def test_a_comparison_that_fails_does_not_fail_the_change(event, desk, monkeypatch, fault):
    def fail(_report):
        raise fault

    with monkeypatch.context() as broken:
        broken.setattr(change_tracking, "_difference", fail)
        assert undo_the_last_result(desk, event).status_code == 302
    change_tracking.compare_all_changed()
    assert flags_and_letters() == (1, 1)
