import pytest
from django.test import Client

from tournaments.models import User


@pytest.fixture
def administrator(db):
    return User.objects.create_superuser("admin@example.org", name="Ada Admin")


@pytest.fixture
def office(administrator):
    """The administrator's browser."""
    client = Client()
    client.force_login(administrator)
    return client
