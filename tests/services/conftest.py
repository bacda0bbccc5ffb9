import shutil

import pytest

from tests.services.installation import Installation
from tests.services.servers import postgres_programs, postgres_server


@pytest.fixture(scope="session")
def postgres_url():
    if postgres_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with postgres_server() as url:
        yield url


@pytest.fixture
def site(postgres_url, tmp_path):
    if shutil.which("redis-server") is None:
        pytest.skip("Redis is not installed")
    return Installation(postgres_url, tmp_path)
