"""The site's own settings, cut off from any real installation that the environment points to.

TEST_DATABASE_URL runs the tests on a PostgreSQL server instead of SQLite.
"""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="burstein-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

for _name in [name for name in os.environ if name.startswith("BURSTEIN_")]:
    del os.environ[_name]
os.environ.update(BURSTEIN_DATA=_data, DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""), REDIS_URL="")

from burstein_site.settings import *  # noqa: E402, F403
from burstein_site.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ["DATABASE_URL"]:
    # A file, not memory, so that threads contend for the database as they do in a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
# A test's quick requests are no crowd: each must see the change that was made just before it.
BUSY_FROM_REQUESTS_A_SECOND = 10**6
