"""Starts Django for the commands that work on the site."""

import os
import sys
from typing import NoReturn

import django

from burstein_site.cli import BAD_INPUT
from burstein_site.environment import WrongSetting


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
