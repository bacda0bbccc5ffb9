"""Reads the site's settings from environment variables, and rejects a wrong one with a message that names it.

An empty variable counts as not set. Messages never quote a URL, which may hold a password.
"""

import difflib
import os
import re
import secrets
import sys
import tempfile
from email.utils import parseaddr
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url

PACKAGE = Path(__file__).resolve().parent
SECRET_KEY_LENGTH = 50
SQLITE_LOG_BYTES = 4 * 1024 * 1024
NAMES = (
    "BURSTEIN_DATA",
    "BURSTEIN_DEBUG",
    "BURSTEIN_LOG_LEVEL",
    "BURSTEIN_MAIL_FROM",
    "BURSTEIN_SECRET_KEY",
    "BURSTEIN_SMTP_URL",
    "BURSTEIN_TIME_ZONE",
    "BURSTEIN_URL",
    "BURSTEIN_WEB_PROCESSES",
    "DATABASE_URL",
    "REDIS_URL",
)
_REDIS_TLS_OPTIONS = ("ssl_ca_certs", "ssl_cert_reqs", "ssl_certfile", "ssl_keyfile")
# BURSTEIN_ variables that are not settings: the one that docker-compose.yml reads, and those that Kubernetes sets for a
# service whose name begins with "burstein".
_FOREIGN_VARIABLES = re.compile(r"BURSTEIN_(PUBLISH=|\w*(SERVICE_(HOST|PORT)|PORT_\d|PORT=tcp:))")
# By default, Linux takes 15 minutes to two hours to give up on an unreachable host.
POSTGRES_OPTIONS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


class WrongSetting(Exception):
    """An environment variable has a wrong value.

    It is not Django's ImproperlyConfigured, which Django's management commands catch and report only later.
    """

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def refuse_unknown_names() -> None:
    """Reject unknown BURSTEIN_ variables, since a mistyped name would silently leave its default in force."""
    known = {name.removeprefix("BURSTEIN_"): name for name in NAMES}
    for name in sorted(os.environ.keys() - set(NAMES)):
        if (
            name.upper().startswith("BURSTEIN_")
            and text(name)
            and not _FOREIGN_VARIABLES.match(f"{name}={text(name)}")
        ):
            similar = difflib.get_close_matches(name.upper().removeprefix("BURSTEIN_"), known, n=1)
            advice = (
                f"Did you mean {known[similar[0]]}?" if similar else f"The settings are {', '.join(NAMES)}."
            )
            raise WrongSetting(name, f"is not a setting. {advice}")


def choice(name: str, allowed: tuple[str, ...], default: str) -> str:
    value = text(name).lower() or default
    if value not in allowed:
        raise WrongSetting(name, f"must be one of {', '.join(allowed)}, not {text(name)!r}.")
    return value


def boolean(name: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, on + off, default="off") in on


def integer(name: str, default: int, maximum: int) -> int:
    value = text(name) or str(default)
    if value not in map(str, range(1, maximum + 1)):
        raise WrongSetting(name, f"must be a whole number from 1 to {maximum}, not {value!r}.")
    return int(value)


def time_zone(name: str) -> str:
    value = text(name) or "UTC"
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise WrongSetting(name, f"must be a time zone such as Europe/Oslo, not {value!r}.") from None
    return value


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    error = WrongSetting(name, f"must look like {example}")
    try:
        parts = urlsplit(text(name))
        port = parts.port
    except ValueError:
        raise error from None
    if parts.scheme not in schemes or port == 0:
        raise error
    return parts


def site_address(name: str) -> SplitResult | None:
    example = "https://chess.example.org"
    parts = _url(name, ("http", "https"), example)
    if parts and (not parts.hostname or parts.username or parts.path.strip("/") or parts.query):
        raise WrongSetting(name, f"must look like {example}, with no path.")
    return parts


def redis_url(name: str) -> str:
    example = "redis://HOST:6379/0"
    parts = _url(name, ("redis", "rediss"), example)
    if parts and not (parts.hostname and (parts.path.strip("/") or "0").isdecimal()):
        raise WrongSetting(name, f"must look like {example}")
    allowed = _REDIS_TLS_OPTIONS if parts and parts.scheme == "rediss" else ()
    if parts and not all(
        option.partition("=")[0] in allowed for option in filter(None, parts.query.split("&"))
    ):
        raise WrongSetting(
            name, f"must have no options, or with rediss:// only {', '.join(_REDIS_TLS_OPTIONS)}."
        )
    return text(name)


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str


def mail_server(name: str) -> MailServer | None:
    example = "smtp://USER:PASSWORD@HOST:587"
    ports = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
    parts = _url(name, tuple(ports), example)
    if parts is None:
        return None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise WrongSetting(name, f"must look like {example}")
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    return MailServer(parts.scheme, parts.hostname, parts.port or ports[parts.scheme], user, password)


def sender(name: str) -> str:
    if not (text(name).isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text(name))[1])):
        raise WrongSetting(
            name, "must be the address that mail comes from, such as Chess <chess@example.org>."
        )
    return text(name)


def database(name: str, sqlite_file: Path) -> dict[str, Any]:
    example = "postgres://USER:PASSWORD@HOST:5432/DATABASE"
    parts = _url(name, ("postgres", "postgresql"), example)
    if parts is None:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            # Keep connections open. When the last one closes, SQLite deletes the write-ahead log's index, which it
            # cannot create again on a full disk.
            "CONN_MAX_AGE": None,
            # A transaction that reads and then writes fails under contention unless it locks at its start.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # macOS flushes to the disk only with fullfsync. Without journal_size_limit the log file never shrinks.
                # Checkpoints are left to `burstein_site.sqlite_checkpoints`.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
                f"PRAGMA journal_size_limit={SQLITE_LOG_BYTES}; PRAGMA wal_autocheckpoint=0",
            },
        }
    if not parts.path.strip("/"):
        raise WrongSetting(name, f"must name a database, as in {example}")
    # A new connection costs as much as many requests. The health check replaces one that has broken.
    postgres = dict(dj_database_url.parse(text(name), conn_max_age=30 * 60, conn_health_checks=True))
    given = postgres.get("OPTIONS")
    return postgres | {"OPTIONS": POSTGRES_OPTIONS | (given if isinstance(given, dict) else {})}


def _default_data_folder() -> Path:
    """The checkout's data folder, or else the platform's usual place.

    It is never relative to the working directory, so that a start from elsewhere finds the same tournaments.
    """
    if (PACKAGE.parent / "manage.py").is_file() and (PACKAGE.parent / "templates").is_dir():
        return PACKAGE.parent / "data"
    if sys.platform == "win32":
        return Path(text("LOCALAPPDATA") or Path.home()) / "Burstein"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "Burstein"
    return Path(text("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "burstein"


def data_folder(name: str) -> Path:
    folder = Path(text(name)).expanduser().resolve() if text(name) else _default_data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise WrongSetting(
            name, f"must be a folder, and {folder} cannot be made: {error.strerror}."
        ) from None
    if not os.access(folder, os.W_OK):
        raise WrongSetting(name, f"must be a folder that this user may write to, and {folder} is not.")
    return folder


def secret_key(name: str, key_file: Path) -> str:
    """The key from the environment, or else one generated on first use and kept in a file."""
    if key := text(name):
        if len(key) < SECRET_KEY_LENGTH:
            raise WrongSetting(name, f"must have at least {SECRET_KEY_LENGTH} characters.")
        return key
    try:
        if not key_file.exists():
            _generate_key(key_file)
        key = key_file.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise WrongSetting(name, f"is not set, and {key_file} cannot be used: {error.strerror}.") from None
    if len(key) < SECRET_KEY_LENGTH:
        raise WrongSetting(name, f"is not set, and {key_file} is damaged. Delete it to get a new key.")
    return key


def _generate_key(path: Path) -> None:
    handle, name = tempfile.mkstemp(dir=path.parent)
    temporary = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(secrets.token_urlsafe(SECRET_KEY_LENGTH) + "\n")
            file.flush()
            os.fsync(handle)
        try:
            # A link never overwrites, so processes that start together all end up with the first key.
            os.link(temporary, path)
        except OSError:
            if not path.exists():  # FAT, as on a memory stick, has no links.
                temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
