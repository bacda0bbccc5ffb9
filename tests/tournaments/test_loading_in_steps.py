"""A save is stored in short transactions, so that it holds up nobody's results, and shows only when whole."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import OperationalError, connection

from tests.tournaments.building import enter, open_round
from tournaments.models import Record, Tournament
from tournaments.services import boards, deletion, saves
from tournaments.services.outcomes import DRAW

pytestmark = pytest.mark.django_db(transaction=True)


def when_half_read(monkeypatch, action):
    read = saves.envelope.read

    def pausing(*arguments):
        lines = list(read(*arguments))
        yield from lines[:-1]
        action()
        yield lines[-1]

    monkeypatch.setattr(saves.envelope, "read", pausing)


def test_a_result_goes_in_while_a_save_is_half_loaded(make_event, monkeypatch):
    event = make_event()
    board = boards.of_round(open_round(event))[0]
    seen = []

    def at_another_desk():
        try:
            seen.extend([enter(event, board, DRAW).outcome, Tournament.with_deleted.count()])
            seen.extend([*Tournament.objects.all(), *deletion.deleted_of(event.club)])
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as desk:
        when_half_read(monkeypatch, lambda: desk.submit(at_another_desk).result())
        loaded = saves.load(event.club, BytesIO(saves.save(event)), by=None)
    assert seen == [DRAW, 2, event]
    assert set(Tournament.objects.all()) == {event, loaded}


def test_what_a_broken_load_left_cannot_be_brought_back_and_expires(make_event, monkeypatch):
    event = make_event(played=1)

    def lose_the_database(*_):
        raise OperationalError

    with monkeypatch.context() as broken, pytest.raises(OperationalError):
        when_half_read(broken, lose_the_database)
        broken.setattr(deletion, "erase", lose_the_database)
        saves.load(event.club, BytesIO(saves.save(event)), by=None)
    left = Tournament.with_deleted.exclude(pk=event.pk)
    deletion.recover(left.get(), by=None)
    deletion.erase_expired()
    assert left.get().deleted_at
    left.update(deleted_at=left.get().deleted_at - timedelta(hours=7))
    deletion.erase_expired()
    assert not left.exists()
    assert Record.objects.count() == 8
