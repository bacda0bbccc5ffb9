"""Sets database connections' durability options and timeouts."""

from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database

LOCK_WAIT = 20.0  # seconds, outside requests; less than a job's lease

# Set by SQL, since PgBouncer rejects them as connection options. A value that the database's administrator has chosen
# is kept, except synchronous_commit=off, which can lose commits.
_POSTGRES_SESSION = """
    SELECT set_config(name, value, false) FROM pg_settings JOIN (VALUES
        ('synchronous_commit', 'on'),
        ('idle_in_transaction_session_timeout', '60s'),
        ('tcp_keepalives_idle', '30s'),
        ('tcp_keepalives_interval', '10s'),
        ('tcp_keepalives_count', '3'),
        ('tcp_user_timeout', '60s')
    ) AS wanted (name, value) USING (name)
    WHERE source = 'default' OR (name, setting) = ('synchronous_commit', 'off')
"""

_STATEMENT_TIMEOUT = """
    SELECT set_config('statement_timeout', '30s', false) WHERE current_setting('statement_timeout') = '0'
"""

_lock_waits: WeakKeyDictionary[Database, float] = WeakKeyDictionary()


def prepare(connection: Database, **_signal: Any) -> None:
    """Set a new connection's options and timeouts; the receiver of `connection_created`.

    It bypasses Django's cursors, so that neither the tests' query counts nor the journal see these statements.
    """
    with connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            connection.connection.execute(_POSTGRES_SESSION)
        _set_timeouts(connection)


def set_request_timeouts(*, lock_wait: float) -> None:
    """Apply a web request's timeouts to this thread's connection and its later ones. It opens no connection."""
    connection = connections[DEFAULT_DB_ALIAS]
    if _lock_waits.get(connection) != lock_wait:
        _lock_waits[connection] = lock_wait
        if connection.connection is not None:
            with suppress(connection.Database.Error):  # type: ignore[attr-defined]
                # A broken connection will be replaced, and `prepare` sets up the new one.
                _set_timeouts(connection)


def _set_timeouts(connection: Database) -> None:
    setting = "SET lock_timeout" if connection.vendor == "postgresql" else "PRAGMA busy_timeout"
    connection.connection.execute(f"{setting} = {round(_lock_waits.get(connection, LOCK_WAIT) * 1000)}")
    if connection.vendor == "postgresql" and connection in _lock_waits:  # requests only, not jobs
        connection.connection.execute(_STATEMENT_TIMEOUT)
