"""Which paths hold slow tests, which tests a worker takes together, and in which order.

Tests that share running servers stay with one worker, since any other would start its own. Those that take long
or often wait come first, while there is other work to fill the cores, and a run ends with small files.
"""

from xdist.scheduler import LoadScopeScheduling

# Every test whose id starts with one of these gets the marker `slow`. Any other test can carry it itself.
SLOW_PATHS = (
    "tests/browser/",
    "tests/faults/",
    # Deployment
    "tests/services/",
    "tests/site/test_load.py",
    "tests/site/test_serve.py",
    # Long random runs
    "tests/pairing/test_against_oracles.py",
    "tests/tournaments/desk_day/",
    # Walks over every route
    "tests/languages/test_every_text.py",
    "tests/tournaments/security/test_every_route.py",
    "tests/tournaments/security/test_reads.py",
    "tests/tournaments/security/test_users_text.py",
    "tests/tournaments/views/test_routes.py",
)
# The exceptions: a few short browser tests, which show before a commit that the pages' scripts still work.
QUICK_PATHS = (
    "tests/browser/test_check_in.py",
    "tests/browser/test_history.py",
    "tests/browser/test_results.py::test_results_go_in_by_thumb",
)
# These use the database only to have pages to look at, so they do not run a second time on PostgreSQL. There,
# `test_every_route.py` and `test_reads.py` still open every route.
ONE_DATABASE_PATHS = (
    "tests/languages/test_every_text.py",
    "tests/tournaments/printing/",
    "tests/tournaments/security/test_users_text.py",
    "tests/tournaments/views/test_routes.py",
)

# A batch is one start of ids, or several with spaces between.
# A test belongs to the batch that has the longest start of its id, and otherwise to its own file.
BATCHES = (
    "tests/browser/",
    "tests/browser/test_phones.py tests/browser/test_queued_results.py tests/browser/test_two_desks_at_random.py",
    "tests/browser/test_desk_widths.py tests/browser/test_in_russian.py",
    "tests/faults/",
    "tests/faults/writes/",
    "tests/browser/test_large_open.py",
    "tests/services/",
    "tests/site/",
    "tests/tournaments/desk_day/",
    "tests/tournaments/security/ tests/languages/test_every_text.py",
    "tests/tournaments/views/test_routes.py",
    "tests/tournaments/views/test_import.py",
    "tests/pairing/test_against_oracles.py",
)
_PLACES = {start: place for place, batch in enumerate(BATCHES) for start in batch.split()}


def is_in_slow_path(test_id):
    return test_id.startswith(SLOW_PATHS) and not test_id.startswith(QUICK_PATHS)


def place_of(test_id):
    longest = max(filter(test_id.startswith, _PLACES), key=len, default=None)
    return _PLACES.get(longest, len(BATCHES))


class InBatches(LoadScopeScheduling):
    def _split_scope(self, nodeid):
        return (*BATCHES, nodeid.partition("::")[0])[place_of(nodeid)]
