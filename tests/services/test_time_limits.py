from tests.services.installation import Installation
from tests.site.programs import burstein

AROUND_A_REQUEST = """
from django.db import connection
from django.test import Client

for _ in range(2):
    print(connection.cursor().execute("SHOW statement_timeout").fetchone()[0])
    Client(headers={"Host": "localhost"}).get("/login/")
"""


def test_on_postgresql_a_statement_has_a_time_limit_only_in_a_thread_that_serves_requests(
    postgres_url, tmp_path
):
    settings = Installation(postgres_url, tmp_path).variables("web")
    done = burstein("manage", "shell", "-v0", "-c", AROUND_A_REQUEST, **settings)
    assert done.stdout.split() == ["0", "30s"], done.stderr
