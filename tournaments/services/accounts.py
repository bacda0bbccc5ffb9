"""Signing up, and the one-time link that makes an installation's administrator."""

import secrets

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from tournaments.models import SetupLink, User
from tournaments.services import clubs
from tournaments.services.cleaning import clean
from tournaments.services.refusals import Refused


def setup_token() -> str | None:
    """The token of /setup/TOKEN/, the same until it is used. None once there is an administrator."""
    if _has_administrator():
        return None
    fresh = secrets.token_urlsafe(24)
    # An installation that has lost its administrators gets a new link, and the old one stays dead.
    SetupLink.objects.exclude(used_at=None).update(token=fresh, used_at=None)
    return SetupLink.objects.get_or_create(id=1, defaults={"token": fresh})[0].token


def is_setup_token(token: str) -> bool:
    link = SetupLink.objects.filter(used_at=None).first()
    return link is not None and constant_time_compare(link.token, token) and not _has_administrator()


def create_administrator(
    token: str, *, email: str, password: str, name: str = "", club_name: str = ""
) -> User:
    spent = Refused(_("This link is not valid, or has already been used."))
    if not is_setup_token(token):
        raise spent
    user = _new_user(email, password, name)
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        # Of two requests that get this far, only one changes the row.
        if not SetupLink.objects.filter(token=token, used_at=None).update(used_at=timezone.now()):
            raise spent
        clubs.adopt_ownerless(_register(user, club_name))
    return user


def sign_up(*, email: str, password: str, name: str = "", club_name: str = "") -> User:
    return _register(_new_user(email, password, name), club_name)


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _new_user(email: str, password: str, name: str) -> User:
    """Hashing is slow, so it is done before any lock is taken."""
    user = User(**clean(User, {"email": User.normalize_username(email), "name": name}, ["email", "name"]))
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), "password") from None
    user.set_password(password)
    return user


@transaction.atomic
def _register(user: User, club_name: str) -> User:
    try:
        user.save()
    except IntegrityError:
        raise Refused(_("There is already an account with this e-mail address."), "email") from None
    if club_name.strip():
        try:
            clubs.create(club_name, owner=user)
        except Refused as refusal:
            raise Refused(str(refusal), "club_name") from None
    return user
