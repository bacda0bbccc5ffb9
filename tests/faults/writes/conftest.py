"""One site of each kind serves all these tests, which keep to events of their own."""

import shutil

import pytest

from tests.faults.writes.sites import Embedded, Production
from tests.services.servers import postgres_programs


@pytest.fixture(scope="package")
def embedded(tmp_path_factory):
    with Embedded() as site:
        site.start(tmp_path_factory.mktemp("embedded"))
        yield site


@pytest.fixture(scope="package")
def production(tmp_path_factory):
    if postgres_programs() is None or shutil.which("redis-server") is None:
        pytest.skip("PostgreSQL or Redis is not installed")
    with Production() as site:
        site.start(tmp_path_factory.mktemp("production"))
        yield site


@pytest.fixture(params=["embedded", "production"])
def site(request):
    return request.getfixturevalue(request.param)
