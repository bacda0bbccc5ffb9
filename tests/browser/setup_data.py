"""Functions for `site.call_in_shell` that make a test's accounts and events, far more cheaply than a browser could."""

from uuid import uuid4

from django.db import transaction
from django.test import Client, override_settings

from tests.tournaments.building import PASSWORD, build_event, open_round, publish_schedule
from tournaments.models import Club, User
from tournaments.services.participants import start_list
from tournaments.services.people import accounts


@override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"])
def sign_up():
    """The e-mail address of a new club's owner, and the key of a session in which she is logged in."""
    email = f"{uuid4().hex}@example.org"
    user = accounts.sign_up(
        email=email, password=PASSWORD, name="Olga Organiser", club_name="Harbour Chess Club"
    )
    client = Client()
    client.force_login(user)
    return email, client.session.session_key


@transaction.atomic  # so that the site's own dispatcher cannot take the pairing job
def make_event(email, ratings, rounds, stage, settings):
    """Its slug. `stage` is "entered", "checked" or "playing", or for a round robin "scheduled"."""
    owner = User.objects.get(email=email)
    players = [{"name": name, "rating": rating} for name, rating in ratings.items()]
    event = build_event(
        Club.objects.get(memberships__user=owner), owner, players, rounds, chief_arbiter="", **settings
    )
    if stage == "scheduled":
        publish_schedule(event)
    elif stage != "entered":
        start_list.confirm(event, by=owner)
    if stage == "playing":
        open_round(event)
    return event.slug
