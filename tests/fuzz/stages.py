"""The stages of one reader's run. Each has a process and an empty site of its own, since libFuzzer never returns."""

import ast
import gc
import os
import resource
import signal
import sys
import time
from contextlib import contextmanager
from hashlib import sha1
from itertools import count
from pathlib import Path
from random import Random
from types import FunctionType

from benchmarks.site import temporary_site
from tests.fuzz import changes, targets

SECONDS_AN_INPUT = 5
MEGABYTES = 1024
LONGEST_INPUT = 32_000
STRETCHED_BYTES = 300_000


class TooSlow(BaseException):
    """Not an Exception, which a reader might catch."""


def _too_slow(_signal, _frame):
    raise TooSlow(f"The input took more than {SECONDS_AN_INPUT} s of CPU time")


def accepts_in_time(target, data):
    """By CPU time, so that a busy machine finds nothing."""
    signal.signal(signal.SIGPROF, _too_slow)
    signal.setitimer(signal.ITIMER_PROF, SECONDS_AN_INPUT)
    try:
        return targets.accepts(target, data)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def search(target, folder, seconds):
    """libFuzzer keeps each input that reaches something new, and ends the process at a finding."""
    import atheris

    sources = targets.sources(target)
    words = changes.words_in(sources)
    for each in gc.get_objects():
        if type(each) is FunctionType and each.__code__.co_filename in sources:
            atheris.instrument_func(each)
    gc.freeze()
    outcomes, accepted, end = [0, 0], {}, None

    def vary(data, most_bytes, seed):
        chance = Random(seed)
        # A corpus fills up with ways to be refused, from which no change leads to the later checks.
        if accepted and data not in accepted and chance.random() < 0.7:
            data = chance.choice(list(accepted))

        def change(content):
            if chance.random() < 0.5:
                return changes.edited(content, chance, words)
            return atheris.Mutate(content, len(content) + 100)

        nonlocal end
        end = end or time.process_time() + seconds  # reading the corpus is not counted
        return target.vary(data, chance, change)[:most_bytes]

    def run(data):
        outcomes[is_accepted := accepts_in_time(target, data)] += 1
        if is_accepted and (not end or outcomes[True] % 10 == 0):
            accepted[data] = None
        if end and time.process_time() > end:
            print(f"{sum(outcomes):,} inputs in {seconds:g} s, of which {outcomes[False]:,} were refused")
            print(f"At most {_megabytes_used()} MB of memory", flush=True)
            os._exit(0)

    options = {
        "artifact_prefix": f"{folder / 'findings'}/",
        "max_len": LONGEST_INPUT,
        "rss_limit_mb": MEGABYTES,
        "timeout": 900,  # by the clock, for a hang outside Python
        "verbosity": 0,
        "mutate_depth": 2,
    }
    flags = [f"-{name}={value}" for name, value in options.items()]
    atheris.Setup([sys.argv[0], *flags, str(folder / "corpus")], run, custom_mutator=vary)
    atheris.Fuzz()


def stretch(target, folder, seconds):
    """Long inputs would slow the search to a crawl, so they are made afterwards, from what it has found."""
    corpus, chance = sorted((folder / "corpus").iterdir()), Random()
    end, slowest = time.process_time() + seconds, 0
    for number in count(1):
        original = chance.choice(corpus).read_bytes()
        data = target.vary(
            original, chance, lambda content: changes.stretched(content, chance, STRETCHED_BYTES)
        )
        start = time.process_time()
        with _kept_on_failure(data, folder):
            accepts_in_time(target, data)
            assert _megabytes_used() < MEGABYTES, f"The input took more than {MEGABYTES} MB"
        slowest = max(slowest, time.process_time() - start)
        if time.process_time() > end:
            print(f"{number:,} stretched inputs in {seconds:g} s, the slowest in {slowest:.2f} s")
            return


def cover(target, folder, _seconds):
    """Of the lines inside functions: the others run on import, whatever the input."""
    from coverage import Coverage

    measured = Coverage(data_file=None, include=targets.sources(target), config_file=False)
    with measured.collect():
        for path in (folder / "corpus").iterdir():
            targets.accepts(target, path.read_bytes())
    reached = total = 0
    for source in targets.sources(target):
        _, statements, _, missing, _ = measured.analysis2(source)
        inside = _lines_in_functions(source).intersection(statements)
        missed = sorted(inside.intersection(missing))
        reached, total = reached + len(inside) - len(missed), total + len(inside)
        if missed:
            print(f"Not reached in {Path(source).relative_to(targets.ROOT)}:", *missed, file=sys.stderr)
    print(f"The corpus reaches {reached:,} of {total:,} lines ({reached / total:.0%})")


def _lines_in_functions(source):
    nodes = ast.walk(ast.parse(Path(source).read_bytes()))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    return {line for each in functions for line in range(each.body[0].lineno, each.end_lineno + 1)}


@contextmanager
def _kept_on_failure(data, folder):
    """Written first, in case the process is killed."""
    path = folder / "findings" / f"stretched-{sha1(data).hexdigest()}"
    path.write_bytes(data)
    yield
    path.unlink()


def _megabytes_used():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        2**20 if sys.platform == "darwin" else 2**10
    )


def main(stage, reader, place, seconds=0):
    with temporary_site():
        target, place = targets.load(reader), Path(place)
        seeds = target.prepare()
        if stage == "replay":
            print("Accepted" if accepts_in_time(target, place.read_bytes()) else "Refused")
            return
        for name in ("corpus", "findings"):
            (place / name).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (place / "corpus" / f"seed-{number}").write_bytes(seed)
            targets.accepts(target, seed)  # imports what the reader loads late
        {"search": search, "stretch": stretch, "cover": cover}[stage](target, place, float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
