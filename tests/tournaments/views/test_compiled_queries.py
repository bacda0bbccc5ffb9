from datetime import timedelta

import pytest
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from tests.tournaments.views.reading import at
from tournaments.models import Membership, Tournament, User
from tournaments.services.compiled_queries import compiled


def with_club(slug, before):
    found = Tournament.objects.filter(created_at__lt=before, slug=slug)
    return found.select_related("club").annotate(club_name=F("club__name"))


def columns(row):
    return {name: value for name, value in vars(row).items() if name != "_state"}


def test_it_is_built_once_and_gives_what_the_queryset_gives(make_event, django_assert_num_queries):
    events, builds = [make_event(), make_event()], []
    query = compiled(lambda *values: builds.append(values) or with_club(*values))
    later = timezone.now() + timedelta(seconds=1)
    for event in events:
        expected = with_club(event.slug, later).get()
        with django_assert_num_queries(1):
            [found] = query(event.slug, later)
            assert (columns(found), columns(found.club)) == (columns(expected), columns(expected.club))
        assert query(event.slug, event.created_at) == []
    assert len(builds) == 1


def test_values_have_their_fields_types_and_no_id_is_too_large(make_event):
    event = make_event()
    query = compiled(lambda pk: Tournament.objects.filter(pk=pk).values_list("tiebreaks", "created_at"))
    assert query(event.pk) == [(event.tiebreaks, event.created_at)]
    assert query(10**30) == []


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda: Session.objects.all().delete(), 403),
        (lambda: Session.objects.update(expire_date=timezone.now()), 403),
        (lambda: User.objects.update(password="another"), 403),
        (lambda: User.objects.update(is_active=False), 403),
        (lambda: Membership.objects.all().delete(), 404),
    ],
)
def test_lost_access_takes_hold_at_the_next_request(htmx, make_event, change, status):
    address = at("desk_next", make_event())
    assert htmx.get(address).status_code == 200
    change()
    assert htmx.get(address).status_code == status


def test_a_session_of_djangos_own_store_and_backend_stays_logged_in(htmx, make_event):
    session = SessionStore(htmx.session.session_key)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.save()
    assert htmx.get(at("desk_next", make_event())).status_code == 200
