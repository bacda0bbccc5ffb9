"""The CPU time and memory of the site's processes and of the machine, from /proc. Without it, nothing is measured."""

import os
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_TICKS_A_SECOND = os.sysconf("SC_CLK_TCK")
_PROC = Path("/proc")
# A word in the command of a program's child, and what that child is.
_CHILDREN = {"spawn_main": "web process", "resource_tracker": "resource tracker", "search_process": "search"}


class Processes:
    """The site's programs, given by process id with their names, and all their descendants."""

    def __init__(self, programs: dict[int, str]) -> None:
        self._programs = dict(programs)  # and descendants, under the name of their program
        self._roots = set(programs)
        self._others: set[int] = set()
        self.peak_megabytes: dict[str, float] = {}  # of the largest process of each kind

    def cpu_seconds(self) -> Counter[str]:
        """By kind of process. One that has ended counts with its parent."""
        seconds: Counter[str] = Counter()
        for pid in self._living():
            with suppress(OSError):
                seconds[self._kind(pid)] += sum(map(int, _stat(pid)[11:15])) / _TICKS_A_SECOND
        return seconds

    def read_peaks(self) -> None:
        """The kernel keeps each process's peak of resident memory, but only while it lives. So read them often."""
        for pid in self._living():
            with suppress(OSError, IndexError):
                megabytes = int(_read(pid, "status").partition("VmHWM:")[2].split(maxsplit=1)[0]) / 1024
                kind = self._kind(pid)
                self.peak_megabytes[kind] = max(megabytes, self.peak_megabytes.get(kind, 0))

    def _living(self) -> list[int]:
        living = {int(name) for name in os.listdir(_PROC) if name.isdecimal()} if _PROC.exists() else set()  # noqa: PTH208
        self._others &= living
        self._programs = {pid: name for pid, name in self._programs.items() if pid in living}
        parents = {}
        for pid in living - self._others - self._programs.keys():
            with suppress(OSError):
                parents[pid] = int(_stat(pid)[1])
        while born := [pid for pid, parent in parents.items() if parent in self._programs]:
            for pid in born:
                self._programs[pid] = self._programs[parents.pop(pid)]
        self._others.update(parents)
        return list(self._programs)

    def _kind(self, pid: int) -> str:
        command = "" if pid in self._roots else _read(pid, "cmdline")
        return next((kind for word, kind in _CHILDREN.items() if word in command), self._programs[pid])


def _read(pid: int, name: str) -> str:
    with open(f"/proc/{pid}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
        return file.read(4096).decode(errors="replace")


def _stat(pid: int) -> list[str]:
    return _read(pid, "stat").rpartition(")")[2].split()


class Machine(NamedTuple):
    """The whole machine's seconds of CPU time so far."""

    busy: float = 0
    stolen: float = 0  # for which this virtual machine wanted a core and had none

    @classmethod
    def now(cls) -> "Machine":
        if not _PROC.exists():
            return cls()
        ticks = [int(each) / _TICKS_A_SECOND for each in (_PROC / "stat").read_text().split()[1:9]]
        user, nice, system, _idle, _waiting, interrupts, soft_interrupts, stolen = ticks
        return cls(user + nice + system + interrupts + soft_interrupts, stolen)
