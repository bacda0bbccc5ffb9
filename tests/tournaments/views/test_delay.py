"""A result reaches an open page within ten seconds. The phone keeps a clock of its own, so nothing waits."""

import re

import pytest

from tests.tournaments.building import enter, open_round
from tests.tournaments.views.reading import at
from tests.tournaments.views.test_fast_path import Process, version_of
from tournaments.services.state import board_outcomes, boards
from tournaments.views.public import fast_path, page_cache, recent_stamps

ON_THE_LINE = 0.5


class Phone:
    """Asks as live_update.js does, of a process that is always busy."""

    def __init__(self, event, process):
        self.event, self.process, self.page = event, process, at("round", event, 1)
        self.process.get(self.page)

    def wait(self, seconds):
        self.process.now += seconds
        for copy in page_cache.PAGES._copies.values():
            copy.made_at -= seconds

    def ask(self, **headers):
        self.process.crowd(at("event", self.event))
        return self.process.get(self.page, **headers)

    def open(self):
        page = self.ask()
        self.shown, self.is_put_off = page, False
        given = dict(re.findall(r'data-(seconds|next)="([\d.]+)"', page.text))
        self.every = float(given["seconds"])
        self.pause = min(self.every, float(given.get("next", self.every)))

    def poll(self):
        answer = self.ask(**version_of(self.shown), **({"Burstein-Put-Off": "1"} if self.is_put_off else {}))
        self.shown = answer if answer.status_code == 200 else self.shown
        self.is_put_off = "Retry-After" in answer
        sooner = answer.get("Retry-After") or answer.get("Burstein-Next", self.every)
        self.pause = min(self.every, float(sooner))


@pytest.mark.parametrize("is_overloaded", [False, True])
@pytest.mark.parametrize("step", ["open", "poll"])
@pytest.mark.parametrize("lead", [0, 2.8])
def test_a_result_that_a_phone_just_misses_shows_within_ten_seconds(
    make_event, settings, monkeypatch, is_overloaded, step, lead
):
    """`lead` is how long before the phone asks the result is entered, into a copy that is as young as can be."""
    monkeypatch.setattr(fast_path, "OVERLOADED", 0 if is_overloaded else 2)
    event = make_event(players=4)
    board = boards.of_round(open_round(event))[0]
    phone = Phone(event, Process(settings, monkeypatch))
    phone.open()
    entered_at = phone.process.now
    enter(event, board, board_outcomes.DRAW)
    phone.wait(lead)
    getattr(phone, step)()
    while "½-½" not in phone.shown.text and phone.process.now - entered_at < 20:
        phone.wait(phone.pause)
        phone.poll()
    assert phone.process.now - entered_at + recent_stamps.SECONDS_TRUSTED + ON_THE_LINE <= 10


def test_a_phone_that_is_up_to_date_is_not_hurried(make_event, settings, monkeypatch):
    open_round(event := make_event(players=4))
    phone = Phone(event, Process(settings, monkeypatch))
    phone.open()
    phone.wait(2)
    phone.poll()
    assert phone.pause == 8


def test_the_readers_of_a_late_copy_do_not_all_come_back_at_one_moment(make_event, settings, monkeypatch):
    event = make_event(players=4)
    board = boards.of_round(open_round(event))[0]
    phone = Phone(event, Process(settings, monkeypatch))
    phone.open()
    enter(event, board, board_outcomes.DRAW)
    due = []
    for _reader in range(3):
        phone.wait(0.5)
        phone.poll()
        assert "½-½" not in phone.shown.text
        due.append(phone.process.now + phone.pause)
    assert [later - due[0] for later in due] == pytest.approx([0, 0.5, 1])
