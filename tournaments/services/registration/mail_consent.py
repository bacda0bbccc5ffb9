"""Which addresses get a club's messages to entrants by e-mail.

Anyone can type in an address, and the desk and the form both show the private link, so opening that proves nothing.
The link made here is only ever mailed. Its page takes a press, since mail scanners open every link.
"""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.models import Registration
from tournaments.services import outbox


def link(registration: Registration, language: str) -> str:
    """The address of the page that starts and stops the messages. It must be shown nowhere but in an e-mail."""
    path = reverse("mail_consent", args=[registration.pk])
    return outbox.site_address(f"{path}?key={_key(registration)}&lang={language}")


def holder(registration_id: int, key: str) -> Registration | None:
    found = (
        Registration.objects.filter(pk=registration_id).exclude(email="").select_related("tournament__club")
    )
    return next((each for each in found if constant_time_compare(key, _key(each))), None)


def answers(club_id: int) -> dict[str, bool]:
    """Whether the club's messages are wanted, for each address, in lower case, whose owner has said."""
    rows = _answered(club_id).order_by("stopped_announcements")
    return {
        address: not stopped
        for address, stopped in rows.values_list("confirmed_email", "stopped_announcements")
    }


def answer_of(registration: Registration) -> bool | None:
    """Like `answers`, for this entrant's address. None if its owner has not said."""
    rows = _answered(registration.tournament.club_id).filter(confirmed_email=registration.email.lower())
    stops = set(rows.values_list("stopped_announcements", flat=True))
    return True not in stops if stops else None


def record(registration: Registration, *, is_wanted: bool) -> None:
    """Store the answer of the address's owner. It holds for all of the club's events."""
    address = registration.email.lower()
    values = {"confirmed_email": address, "stopped_announcements": not is_wanted}
    _answered(registration.tournament.club_id).filter(confirmed_email=address).update(**values)
    Registration.objects.filter(pk=registration.pk).update(**values)


def _answered(club_id: int) -> QuerySet[Registration]:
    return Registration.objects.filter(tournament__club=club_id).exclude(confirmed_email="")


def _key(registration: Registration) -> str:
    """It changes with the address. The time is in it since, after a site restore, another row may have this id."""
    signed = f"{registration.pk} {int(registration.registered_at.timestamp())} {registration.email.lower()}"
    return salted_hmac("mail-consent", signed, algorithm="sha256").hexdigest()[:32]
