"""Starts Django for the commands that work on the site."""

import os
import sys
from typing import NoReturn

import django
from django.core.management import call_command
from django.db import connection

from burstein_site.cli import BAD_INPUT
from burstein_site.environment import WrongSetting

_MIGRATION_LOCK = 0x42757273


def refuse(message: str, status: int) -> NoReturn:
    print(f"burstein: {message}", file=sys.stderr)
    raise SystemExit(status)


def load_site() -> None:
    # Not setdefault: the shell may carry the settings of some other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "burstein_site.settings"
    try:
        django.setup()
    except WrongSetting as error:
        refuse(str(error), BAD_INPUT)


def migrate() -> None:
    if connection.vendor == "postgresql":
        # Copies that start together take turns. Closing the connection releases the lock.
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    call_command("migrate", interactive=False, verbosity=0)


def database_name() -> str:
    if connection.vendor == "sqlite":
        return f"the database {connection.settings_dict['NAME']}"
    return "the PostgreSQL database that DATABASE_URL names"
