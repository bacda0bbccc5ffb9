"""Tunes Python's garbage collector for a long-running process."""

import gc
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's default of 700, rendering one table triggers dozens of collections, which scan the cached pages' objects.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
# In memory blocks, of about 80 bytes each: the growth that is worth a full collection, and what full caches hold.
BLOCKS_WORTH_COLLECTING = 200_000
BLOCKS_IN_FULL_CACHES = 1_800_000
IDLE = 0.01  # the share of a core below which a process has time for one
_SECONDS_BETWEEN_LOOKS, _LOOKS = 10, 6
_NEVER = 2**31 - 1


@contextmanager
def freeze_after() -> Iterator[None]:
    """Freeze the objects made in this block, so that the garbage collector never scans them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()


class FullCollector:
    """Decides when all objects are scanned, which with full caches stops every thread for a quarter of a second.

    Python would do so whenever a quarter of them have been replaced, and find next to nothing: what a cache drops is
    freed at once. This waits until the process has grown for good, and is idle or larger than its caches explain.
    """

    def __init__(self) -> None:
        self._at_start = self._settled = sys.getallocatedblocks()
        self._lately = deque([self._settled], maxlen=_LOOKS)

    def look(self, *, is_idle: bool) -> None:
        self._lately.append(sys.getallocatedblocks())
        kept = min(self._lately)  # a large page's objects come and go
        self._settled = min(self._settled, kept)
        is_too_large = kept > self._at_start + BLOCKS_IN_FULL_CACHES
        if kept > self._settled + BLOCKS_WORTH_COLLECTING and (is_idle or is_too_large):
            gc.collect()
            self._settled = sys.getallocatedblocks()
            self._lately.append(self._settled)


def spare_cached_objects() -> None:
    """Leave full collections to a `FullCollector`, and keep the others small."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 1, _NEVER)
    collector = FullCollector()

    def watch() -> None:
        while True:
            used = time.process_time()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            collector.look(is_idle=time.process_time() - used < IDLE * _SECONDS_BETWEEN_LOOKS)

    threading.Thread(target=watch, name="full-collections", daemon=True).start()
