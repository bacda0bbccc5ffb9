"""`make test-postgres`: runs Python with the given arguments, and the tests' database on PostgreSQL."""

import os
import subprocess
import sys

from tests.services.servers import postgres_programs, postgres_server

if __name__ == "__main__":
    if postgres_programs() is None:
        sys.exit("PostgreSQL is not installed: initdb was not found.")
    with postgres_server() as url:
        environment = os.environ | {"TEST_DATABASE_URL": f"{url}/postgres"}
        sys.exit(subprocess.call([sys.executable, *sys.argv[1:]], env=environment))
