from tests.tournaments.views.conftest import desk  # noqa: F401
from tests.tournaments.views.test_routes import lean_site, world  # noqa: F401
