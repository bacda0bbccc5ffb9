"""Markup in every text field of every model, and the rows that no event in `states/` brings.

The markup is the only Latin text in them, so that any other on a page is the site's own.
"""

from typing import NamedTuple

from django.apps import apps
from django.db import models
from django.utils import timezone

from tests.tournaments.rating_list_loading import load_list
from tests.tournaments.registering import registration_of
from tests.tournaments.security.walking import AWKWARD
from tournaments.models import Club, ClubPlayer, Entry, Invitation, SiteJob, Tournament
from tournaments.services import outbox
from tournaments.services.input_validation import clean
from tournaments.services.registration import registrations

KEPT = "=1+1 <zz a='\"'>{{7|add:770}}{%now%}%(a)s&lt;"  # what is left of AWKWARD in any field
RATING_LIST = "ID;Name;Rating;FIDE ID;Club\n7;<zz>, Анна;1900;900012;<zz>\n".encode()
FAR_OFF = "2099-01-01 12:00+00:00"
# The text fields that hold no free text. Any other must be filled, and must be seen on a page.
NOT_FREE_TEXT = {
    *("slug", "federation", "birth_date", "language", "currency"),  # validated
    *("password", "selector", "purpose", "key", "key_mark", "form_token", "account_digest"),
    *("difference", "waived_difference", "input_digest", "mailed_pairing", "digest", "item"),
    "confirmed_email",  # a copy of `email`, which is only compared with it
    *("action", "kind", "bye", "engine_version", "host", "problem"),  # the program's own words
    *("trf", "engine_input"),  # files, which hold the players' names
}
# The texts inside JSON columns, each with its mark. A state stores them through the services: see `marked`.
JSON_TEXTS = {
    "FeeClass.name": "~901~",
    "Announcement.text": "~902~",
    "PrizeCategory.name": "~903~",
    "PrizeCategory.club_name": "~904~",
    "Prize.trophy": "~905~",
    "PrizeOverrule.reason": "~906~",
}
MARKDOWN = """

# <zz>

[<zz>](https://example.org/"<zz> "<zz a='1'>") ![<zz>](https://example.org/<zz>) `<zz>`

```<zz>
<zz>
```

| <zz> |
|-----:|
| <zz> |
"""


class State(NamedTuple):
    """An event, with patterns for those of its addresses in routes.txt that are worth opening."""

    event: Tournament
    pages: str  # opened at the current round. They may redirect or refuse
    outputs: str = "^$"  # pages and files, with every printout and spreadsheet. Each must answer with 200
    more_outputs: tuple = ()  # like those, but whole addresses: routes.txt lacks them, or expects a refusal


def marked(name):
    """Markup for one of JSON_TEXTS, short enough for any of them."""
    return f"=1+1 <zz a='\"'>%(a)s{JSON_TEXTS[name]}"


def add_other_rows(make_event, private_slug):
    """A deleted event, a rating list, a private link, titles, a player listed twice, unsent mail, and site jobs."""
    Tournament.objects.filter(pk=make_event(players=2).pk).update(deleted_at=timezone.now())
    load_list(RATING_LIST)
    registrations.renew_link(registration_of(Tournament.objects.get(slug=private_slug), 1))
    Entry.objects.filter(tpn=1).update(title="GM")
    for name in ("Один", "Тот же"):
        ClubPlayer.objects.create(club=Club.objects.earliest("pk"), name=name, fide_id=900063)
    outbox.post("invitation", set(Invitation.objects.values_list("pk", flat=True)))
    failed = {"state": "failed", "failure": "refused", "finished_at": timezone.now()}
    SiteJob.objects.update(**failed)
    SiteJob.objects.create(kind="rating_list", state="cancelled")
    SiteJob.objects.create(kind="restore", state="running", lease_until=FAR_OFF)
    SiteJob.objects.create(kind="backup", **failed)


def fill_every_text_field():
    """The name of each field, by the mark that its text now holds."""
    fields = [
        field
        for model in apps.get_app_config("tournaments").get_models()
        for field in model._meta.fields
        if isinstance(field, models.CharField | models.TextField)
        if field.editable and not field.choices and field.name not in NOT_FREE_TEXT
    ]
    marks = {mark: name for name, mark in JSON_TEXTS.items()}
    for number, field in enumerate(fields):
        mark, rows = f"~{number}~", field.model._base_manager
        marks[mark] = f"{field.model.__name__}.{field.name}"
        for pk in rows.values_list("pk", flat=True):
            rows.filter(pk=pk).update(
                **clean(field.model, {field.name: _text(field, mark, pk)}, [field.name])
            )
    return marks


def _text(field, mark, pk):
    if isinstance(field, models.EmailField):
        return f'"<zz>{mark}{pk}"@example.org'
    if field.name == "payment_link":
        return f"https://example.org/\"'><zz>{mark}"
    if field.name == "description":
        return f"{AWKWARD} {mark}{pk}{MARKDOWN}"
    if field.name == "section_name":  # no two of a congress are alike
        return f"=1+1 <zz a='\"'>%(a)s{mark}{pk}"
    if field.name == "national_id":  # or all would be one person
        return f"<zz>{mark}{pk}"
    return f"<zz>{mark}" if (field.max_length or 100) < 100 else f"{AWKWARD} {mark}{pk}"
