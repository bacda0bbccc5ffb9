"""Prints a run's figures, and says which limits they miss."""

from itertools import pairwise

from benchmarks.load import desk, phone
from benchmarks.load.run import ARRIVAL, LATENESS, Clocks, Limits, Run
from benchmarks.load.timings import Tally, percentile

_REQUESTS = (phone.WHO, phone.FILES, desk.WHO)


def report(run: Run, limits: Limits, by_kind: bool) -> list[str]:
    """Print the figures, and return what they miss."""
    missed = [f"{count} × {error}" for error, count in run.tally.errors.items()]
    if run.tally.phases:
        missed += _report_times(run, limits, by_kind) + _report_processes(run, limits.megabytes)
    print(f"Errors: {run.tally.errors.total()}. Polls put off: {run.tally.put_off}.")
    return missed + run.check()


def _report_times(run: Run, limits: Limits, by_kind: bool) -> list[str]:
    missed = []
    print(f"{'Milliseconds':30}{'requests':>9}{'a second':>9}{'median':>8}{'95%':>8}{'99%':>8}{'most':>8}")
    for phase, (start, end) in zip(run.tally.phases, pairwise(run.clocks), strict=True):
        _print_cores(phase, start, end)
        slowest = _print_times(run.tally, [phase], end.time - start.time, by_kind)
        limit = limits.arrival if phase == ARRIVAL else limits.spectators
        if slowest.get(phone.WHO, -1) >= limit:
            missed.append(f"{phone.WHO}: the 95th percentile of {phase!r} is not under {limit:g} ms")
    start, end = run.clocks[0], run.clocks[-1]
    _print_cores("The whole run", start, end)
    slowest = _print_times(run.tally, list(run.tally.phases), end.time - start.time, by_kind)
    for who, limit in zip(_REQUESTS, (limits.spectators, limits.spectators, limits.desks), strict=True):
        if slowest.get(who, -1) >= limit:
            missed.append(f"{who}: the 95th percentile is not under {limit:g} ms")
    return missed


def _print_cores(name: str, start: Clocks, end: Clocks) -> None:
    seconds, site, own = (
        end.time - start.time,
        end.site.total() - start.site.total(),
        end.generator - start.generator,
    )
    other = (
        max(0, end.machine.busy - start.machine.busy - site - own) + end.machine.stolen - start.machine.stolen
    )
    users = {"site": site, "generator": own, "other work": other}
    cores = ", ".join(f"{who} {used / seconds:.2f}" for who, used in users.items())
    print(f"{name}: {seconds:.0f} s. Cores in use: {cores}")


def _print_times(tally: Tally, phases: list[str], seconds: float, by_kind: bool) -> dict[str, float]:
    """Gives each group's 95th percentile."""
    found = {}
    for who in (*_REQUESTS, desk.WAITS, LATENESS):
        kinds = tally.milliseconds(phases, who)
        if not (everything := [each for times in kinds.values() for each in times]):
            continue
        rows = {f"  {who}": everything}
        if by_kind and len(kinds) > 1:
            rows |= {f"    {kind}": kinds[kind] for kind in sorted(kinds)}
        for name, times in rows.items():
            figures = "".join(f"{percentile(times, share):>8.0f}" for share in (0.5, 0.95, 0.99, 1))
            counts = "" if who == LATENESS else f"{len(times):>9}{len(times) / seconds:>9.1f}"
            print(f"{name:30}{counts:18}{figures}")
        found[who] = percentile(everything, 0.95)
    return found


def _report_processes(run: Run, limit: float | None) -> list[str]:
    peaks, start, end = run.site.processes.peak_megabytes, run.clocks[0], run.clocks[-1]
    print(f"{'Processes':30}{'cores':>9}{'peak MB':>9}  Cores count for all of a kind, and the peak for one.")
    for kind in sorted(peaks):
        cores = (end.site[kind] - start.site[kind]) / (end.time - start.time)
        print(f"  {kind:28}{cores:>9.2f}{peaks[kind]:>9.0f}")
    if limit is None:
        return []
    if not peaks:
        return ["Memory cannot be measured without /proc"]
    return [
        f"{kind}: its peak of {peak:.0f} MB is not under {limit:g} MB"
        for kind, peak in peaks.items()
        if peak >= limit
    ]
