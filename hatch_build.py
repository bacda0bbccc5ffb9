"""Compiles the catalogues whenever the project is built or installed, so that nobody needs gettext."""

import os
from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALE = Path(__file__).resolve().parent / "burstein_site" / "locale"


def compile_catalogues() -> None:
    for source in LOCALE.glob("*/LC_MESSAGES/django.po"):
        # Moved into place whole, since a running site may be reading the old one.
        fresh = source.with_suffix(f".{os.getpid()}.mo")
        fresh.write_bytes(polib.pofile(str(source)).to_binary())
        fresh.replace(source.with_suffix(".mo"))


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogues()
