"""Who pauses while a desk saves, and who is refused when the visitors' slots are stuck."""

from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from threading import Event

import pytest

from burstein_site.busy_responses import busy_response
from burstein_site.web_server import THREADS_PER_PROCESS
from tournaments.services import request_slots
from tournaments.services.request_slots import DESK_SLOTS, MAX_WAITING_OR_QUEUED, VISITOR_SLOTS, Busy, Client


def test_only_the_long_work_of_a_visitor_who_reads_gives_way_to_a_save(monkeypatch):
    monkeypatch.setattr(request_slots, "CPU_SECONDS_OF_LONG_WORK", 600)
    monkeypatch.setattr(request_slots, "SECONDS_GIVEN_TO_A_SAVE", 600)
    is_saving, may_end = Event(), Event()

    def save():
        with request_slots.running(Client(is_desk=True, is_write=True)):
            is_saving.set()
            may_end.wait()

    def work(client):
        with request_slots.running(client):
            request_slots.give_way_to_saves()
            return may_end.is_set()

    with ThreadPoolExecutor(3) as threads:
        threads.submit(save)
        try:
            assert is_saving.wait(60)
            assert threads.submit(work, Client()).result(60) is False
            monkeypatch.setattr(request_slots, "CPU_SECONDS_OF_LONG_WORK", 0)
            reader = threads.submit(work, Client())
            for other in Client(is_desk=True), Client(is_write=True):
                assert threads.submit(work, other).result(60) is False
            wait([reader], 0.05)  # room to run, if it wrongly does
        finally:
            may_end.set()
        assert reader.result(60) is True


def test_visitors_whose_slots_are_stuck_leave_threads_for_the_desks():
    may_end, admitted = Event(), VISITOR_SLOTS + MAX_WAITING_OR_QUEUED

    def work(client):
        with request_slots.running(client):
            return client.is_desk or may_end.wait()

    with ThreadPoolExecutor(THREADS_PER_PROCESS) as threads:
        try:
            visits = [threads.submit(work, Client()) for _ in range(admitted + 20)]
            with pytest.raises(Busy):
                next(as_completed(visits, 60)).result()
            assert threads.submit(work, Client(is_desk=True)).result(60)
        finally:
            may_end.set()
    assert admitted + DESK_SLOTS <= THREADS_PER_PROCESS


@pytest.mark.parametrize(("address", "cookies"), [("/?lang=sv", ""), ("/", "sessionid=a; visitor=sv")])
def test_the_busy_page_is_in_the_visitor_s_language_with_no_query(rf, address, cookies):
    assert "Sidan försöker igen" in busy_response(rf.get(address, HTTP_COOKIE=cookies), Client()).text
