"""The page that posts and removes messages to the entrants, for a tournament's desk and a congress's alike."""

from collections.abc import Callable, Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.forms.announcements import AnnouncementForm
from tournaments.models import Tournament
from tournaments.services import outbox
from tournaments.services.refusals import Refused
from tournaments.services.registration import announcements, mail_consent
from tournaments.views.access_checks import MemberRequest


def respond(
    request: MemberRequest, sections: Sequence[Tournament], page: Callable[..., HttpResponse]
) -> HttpResponse:
    """`page` renders the desk's page with the context that it is given."""
    if "remove" in request.POST:
        announcements.remove(sections, request.POST["remove"], by=request.user)
        messages.success(request, _("The message is removed. The history can bring it back."))
        return redirect(request.path)
    form = AnnouncementForm(request.POST if request.method == "POST" else None, sections)
    if form.is_valid():
        try:
            _post(request, form)
            return redirect(request.path)
        except Refused as refusal:
            form.refuse(refusal)
    return page(
        form=form,
        has_sections=len(sections) > 1,
        posted=announcements.across(sections),
        audiences=_audiences(sections) if outbox.is_on() else [],
    )


def _post(request: MemberRequest, form: AnnouncementForm) -> None:
    typed = form.cleaned_data
    mailed = announcements.post(
        form.chosen_sections(),
        typed["text"],
        token=typed["token"],
        by=request.user,
        by_mail=bool(typed.get("by_mail")),
    )
    if mailed:
        message = ngettext(
            "The message is posted, and is being mailed to %(count)d address.",
            "The message is posted, and is being mailed to %(count)d addresses.",
            mailed,
        )
        messages.success(request, message % {"count": mailed})
    elif mailed is not None:
        messages.success(request, _("The message is posted. It is mailed to nobody."))


def _audiences(sections: Sequence[Tournament]) -> list[tuple[str, announcements.Audience]]:
    """That of all the sections together, and then each one's if there are several."""
    answers = mail_consent.answers(sections[0].club_id)
    groups = [(section.section_name, announcements.entrants(section)) for section in sections]
    everyone = (_("All sections"), [person for _name, people in groups for person in people])
    return [
        (name, announcements.audience(people, answers))
        for name, people in [everyone, *(groups if len(groups) > 1 else ())]
    ]
