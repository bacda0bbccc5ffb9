"""The random values from which lots are drawn."""

import secrets

from django.db import models


def random_key() -> str:
    return secrets.token_hex(16)


def lot_field() -> "models.CharField[str, str]":
    """A secret that is set when its row is made, and never changed: so no undo can bring a second draw."""
    return models.CharField(max_length=32, default=random_key, editable=False)
