"""Limits how many requests a web process runs at once, and keeps desks apart from everyone else.

A request runs in a slot, which has a database connection. Desks have slots of their own. A visitor who must wait for
another's work gives up the slot meanwhile, and holds only a thread, which costs neither a connection nor the GIL.
So a process can have dozens of threads, and a hall's first visitors can all wait for one page.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Protocol
from weakref import WeakValueDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

DESK_SLOTS = 4
VISITOR_SLOTS = 4
# How many visitors may wait for a page; and how many who only read may wait for anything. The server has more threads
# than that, which are left for the desks and for posted forms.
MAX_WAITING, MAX_WAITING_OR_QUEUED = 64, 68
# A visitor may wait while those who wait for the same event are fewer than this many times the free places. So one
# event can fill four fifths of them, and some are always left for another. Polls fill only half.
_SHARE_OF_VISITS, _SHARE_OF_POLLS = 4, 1
SECONDS_TO_WAIT = 12.0  # less than a poll's own timeout
SECONDS_GIVEN_TO_A_SAVE = 0.2
CPU_SECONDS_OF_LONG_WORK = 0.03  # an ordinary event's page takes less, and is better finished than paused


class Busy(Exception):
    """The visitor cannot wait, since too many do already, or has waited too long."""


class Lock(Protocol):
    def acquire(self, blocking: bool = ..., timeout: float = ...) -> bool: ...
    def release(self) -> None: ...


@dataclass
class Client:
    """Who is making this thread's request."""

    event: str = ""  # the slug in the address
    is_desk: bool = False
    is_poll: bool = False
    is_write: bool = False
    wants_file: bool = False  # a static one, which a browser would not ask for again

    @property
    def may_be_refused(self) -> bool:
        """Whether this is a visitor who only reads, and so can be asked to try again."""
        return not (self.is_desk or self.is_write or self.wants_file)


class _Slots:
    """Lends database connections to threads, first come, first served. Each connects when it is first used."""

    def __init__(self, count: int) -> None:
        self._free: list[Database | None] = [None] * count
        self.queue: deque[SimpleQueue[Database]] = deque()
        self._lock = threading.Lock()

    def take(self, *, goes_first: bool = False) -> None:
        handed: SimpleQueue[Database] = SimpleQueue()
        with self._lock:
            if self._free:
                handed.put(self._free.pop() or _shareable_connection())
            else:
                (self.queue.appendleft if goes_first else self.queue.append)(handed)
        connections[DEFAULT_DB_ALIAS] = connection = handed.get()
        connection.close_if_unusable_or_obsolete()

    def give_back(self) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        del connections[DEFAULT_DB_ALIAS]
        with self._lock:
            if self.queue:
                self.queue.popleft().put(connection)
            else:
                self._free.append(connection)


class _ThisThread(threading.local):
    client: Client | None = None  # None outside a web server's request
    deadline = 0.0
    cpu_at_start = 0.0


_DESKS, _VISITORS = _Slots(DESK_SLOTS), _Slots(VISITOR_SLOTS)
_this_thread = _ThisThread()
_waiting: Counter[str] = Counter()  # for a lock, by event
_locks: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
_saves: dict[threading.Event, float] = {}  # those under way: each is set as it ends, and has its start
_bookkeeping = threading.Lock()


@contextmanager
def running(client: Client) -> Iterator[None]:
    """Run a request in a slot, once one is free. Raises Busy if a visitor cannot wait for it."""
    slots = _DESKS if client.is_desk else _VISITORS
    if client.may_be_refused and slots.queue:
        with _bookkeeping:
            waiting = len(slots.queue) + _waiting.total()
        if waiting >= (MAX_WAITING // 2 if client.is_poll else MAX_WAITING_OR_QUEUED):
            raise Busy
    _this_thread.client, _this_thread.deadline = client, time.monotonic() + SECONDS_TO_WAIT
    _this_thread.cpu_at_start = time.thread_time()
    if has_ended := threading.Event() if client.is_desk and client.is_write else None:
        _saves[has_ended] = time.monotonic()
    try:
        slots.take()
        yield
    finally:
        if has_ended:
            del _saves[has_ended]
            has_ended.set()
        _this_thread.client = None
        slots.give_back()


def current_client() -> Client | None:
    return _this_thread.client


def give_way_to_saves() -> None:
    """Pause a visitor's long work while a desk is saving, which would wait for the GIL after each of its queries."""
    if not (_saves and (client := current_client()) and client.may_be_refused):
        return
    if time.thread_time() - _this_thread.cpu_at_start >= CPU_SECONDS_OF_LONG_WORK:
        for has_ended, started in _saves.copy().items():
            has_ended.wait(started + SECONDS_GIVEN_TO_A_SAVE - time.monotonic())


@contextmanager
def one_at_a_time(*key: Hashable) -> Iterator[None]:
    """Hold the lock of this key, so that one thread does a piece of work and the others wait for it.

    Desks have locks of their own: a desk does the work again rather than wait for a visitor.
    """
    client = current_client()
    with _bookkeeping:
        lock = _locks.setdefault((bool(client and client.is_desk), key), threading.Lock())
    with holding(lock):
        yield


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    """Hold a lock or semaphore. A visitor waits for it outside their slot, and gets Busy if they cannot wait."""
    is_held = lock.acquire(blocking=False)
    try:
        if not is_held:
            with _outside_slot() as seconds:
                is_held = lock.acquire() if seconds is None else lock.acquire(timeout=seconds)
        if not is_held:
            raise Busy
        yield
    finally:
        if is_held:
            lock.release()


@contextmanager
def _outside_slot() -> Iterator[float | None]:
    """Let another visitor have this one's slot. Yields the seconds that they may wait, or None for no limit."""
    client = _this_thread.client
    if client is None or client.is_desk or connections[DEFAULT_DB_ALIAS].in_atomic_block:
        yield None
        return
    with _bookkeeping:
        share = _SHARE_OF_POLLS if client.is_poll else _SHARE_OF_VISITS
        if client.may_be_refused and _waiting[client.event] >= share * _free_places():
            raise Busy
        _waiting[client.event] += 1
    _VISITORS.give_back()
    try:
        yield max(0, _this_thread.deadline - time.monotonic()) if client.may_be_refused else None
    finally:
        with _bookkeeping:
            _waiting[client.event] -= 1
            if not _waiting[client.event]:
                del _waiting[client.event]
        _VISITORS.take(goes_first=True)  # others may be waiting for the lock that it now holds


def _free_places() -> int:
    return MAX_WAITING - _waiting.total()


def _shareable_connection() -> Database:
    connection = connections.create_connection(DEFAULT_DB_ALIAS)
    connection.inc_thread_sharing()
    return connection
