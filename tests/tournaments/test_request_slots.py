"""Who pauses while a desk saves."""

from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from tournaments.services import request_slots
from tournaments.services.request_slots import Client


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
