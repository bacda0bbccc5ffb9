"""Runs Granian's web processes."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from burstein_site.gc_tuning import freeze_after, spare_cached_objects
from burstein_site.warm_up import warm_up

# Most are for visitors who wait for a page: see `tournaments.services.request_slots`. With many more, their struggle
# for the GIL after a short stall makes it a long one.
THREADS_PER_PROCESS = 80
# Every phone keeps its connection open between polls, and Granian accepts no more than this many.
CONNECTIONS_PER_PROCESS = 8000
THREAD_SWITCH_INTERVAL = 0.002
SECONDS_TO_FINISH_REQUESTS = 3


def serve(ip: str, port: int) -> None:
    """Serve the site until Ctrl+C or SIGTERM."""
    # A fork would copy the dispatcher's locks and its open SQLite file into the web processes.
    multiprocessing.set_start_method("spawn", force=True)
    # glibc would keep what large pages have freed, in up to eight heaps for each core. Web processes inherit these.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(512 * 1024))
    _allow_open_files(CONNECTIONS_PER_PROCESS + 200)
    server = Granian(
        "burstein_site.wsgi:application",
        address=ip,
        port=port,
        interface=Interfaces.WSGI,
        workers=settings.WEB_PROCESSES,
        blocking_threads=THREADS_PER_PROCESS,
        backlog=4096,
        backpressure=CONNECTIONS_PER_PROCESS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},  # to the site's own log
    )
    if sys.platform != "win32":
        # Granian reloads on a hang-up, which would leave a server behind when its terminal is closed.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))

    server.serve(target_loader=_start_web_process, wrap_loader=False)


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files, as far as the system allows. It usually starts at 1,024, and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(count, hard) if hard > 0 else count, hard))


def _start_web_process() -> Callable[..., Any]:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    return load_application()


def load_application() -> Callable[..., Any]:
    """Load the site, and tune the interpreter for serving it."""
    with freeze_after():
        from burstein_site.wsgi import application

        warm_up()
    spare_cached_objects()
    # After each of a save's twenty queries its thread waits up to this interval to get the GIL back. But every waiting
    # thread also wakes at this interval, which costs a busy process dearly if it is much shorter.
    sys.setswitchinterval(THREAD_SWITCH_INTERVAL)
    return application


def _exit_with_parent() -> None:
    """Exit when the parent process ends.

    A web process that outlived it would hold the port while nobody runs the jobs.
    """
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
