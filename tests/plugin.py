"""The pytest plugin of the whole suite.

It marks and orders the tests, compiles the translations, seeds property tests, and makes a skip a failure in CI.
"""

import os
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from burstein_site.gc_tuning import freeze_after
from hatch_build import compile_catalogues
from tests.reference_files import needs_shared
from tests.scheduling import ONE_DATABASE_PATHS, InBatches, is_in_slow_path, place_of

# Without cached byte code, each program that a test starts would compile Django anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever modules are imported, which varies with the order of the tests.
providers._get_local_constants = lambda: providers._local_constants


def pytest_addoption(parser):
    parser.addoption(
        "--slow-line", action="store_true", help="give the browser each page in pieces, and scripts late"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: run by `make test-slow`, and not by `make test`")
    config.addinivalue_line(
        "markers", "database: uses the test database, so runs on PostgreSQL too; set automatically"
    )
    if not hasattr(config, "workerinput"):
        compile_catalogues()


def pytest_itemcollected(item):
    if is_in_slow_path(item.nodeid):
        item.add_marker("slow")
    uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(
        item.fixturenames
    )
    if uses_database and not item.nodeid.startswith(ONE_DATABASE_PATHS):
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: place_of(item.nodeid))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False
    return InBatches(config, log)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    with freeze_after():
        return (yield)


def fail_if_skipped_in_ci(report):
    if not os.environ.get("CI") or not report.skipped or hasattr(report, "wasxfail"):
        return report
    reason = report.longrepr[2].removeprefix("Skipped: ")
    if reason != needs_shared.kwargs["reason"]:
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI, but this was: {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def call_with_room(function, **arguments):
    """Call the function with room on Python's stack for every frame under it.

    CPython keeps frames in chunks of 16 kB, and maps and unmaps one whenever a call crosses a chunk's end. Under
    pytest and Django that took a sixth of the tests' time. This frame claims to be so large that it gets a chunk
    of 1 MB, half of which is left for the others.
    """
    return function(**arguments)


call_with_room.__code__ = call_with_room.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Run pytest's or xdist's own loop inside `call_with_room`. A hook's wrapper is not on the stack meanwhile."""
    plugins = session.config.pluginmanager
    hooks = plugins.hook.pytest_runtestloop.get_hookimpls()
    entered = [each.plugin for each in hooks if each.wrapper or each.function is pytest_runtestloop]
    return call_with_room(plugins.subset_hook_caller("pytest_runtestloop", entered), session=session)
