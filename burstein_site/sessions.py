"""Django's database sessions and its log-in backend, with the two queries of every logged-in request compiled once.

Both rows are still read for each request, so logging out, a new password and a closed account take hold at once.
"""

from datetime import datetime
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from tournaments.models import User
from tournaments.services.compiled_queries import compiled

_BACKEND_OF_0_1_0 = "django.contrib.auth.backends.ModelBackend"


class SessionStore(db.SessionStore):
    """The class's name is part of each session's signature, so it must stay the same as Django's."""

    def load(self) -> dict[str, Any]:
        if not (found := _session_data(self.session_key or "", timezone.now())):
            return super().load()  # which also drops the unknown key
        session: dict[str, Any] = self.decode(found[0])
        if session.get(BACKEND_SESSION_KEY) == _BACKEND_OF_0_1_0:  # so that an upgrade logs nobody out
            session[BACKEND_SESSION_KEY] = f"{__name__}.{Backend.__name__}"
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _users(user_id)), None)


@compiled
def _session_data(key: str, now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data", flat=True)


@compiled
def _users(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
