"""A cache in this process's memory, bounded by bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

MEGABYTE = 1024 * 1024


class SizedCache(Generic[Value]):
    """Values of up to `capacity` bytes in all, by their callers' estimates. The least recently used goes first.

    The newest value stays even if it is larger than that, or it would be made again for every request.
    Threads may share the cache.
    """

    def __init__(self, capacity: int) -> None:
        self.capacity, self.used = capacity, 0
        self._items: OrderedDict[Hashable, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if (item := self._items.get(key)) is None:
                return None
            self._items.move_to_end(key)
            return item[0]

    def put(self, key: Hashable, value: Value, size: int) -> None:
        with self._lock:
            self._store(key, value, size)

    def resize(self, key: Hashable, value: Value, size: int) -> None:
        """Note the new size of a value, unless it has been dropped or replaced."""
        with self._lock:
            if key in self._items and self._items[key][0] is value:
                self._store(key, value, size)

    def values(self) -> list[Value]:
        with self._lock:
            return [value for value, _size in self._items.values()]

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self.used = 0

    def _store(self, key: Hashable, value: Value, size: int) -> None:
        self.used += size - self._items.pop(key, (None, 0))[1]
        self._items[key] = value, size
        while self.used > self.capacity and len(self._items) > 1:
            _key, (_value, freed) = self._items.popitem(last=False)
            self.used -= freed
