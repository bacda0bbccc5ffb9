"""A congress's Settings tab: its name, the way to the shared settings, and saving and deleting it whole."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.forms.congress import RenameCongressForm
from tournaments.models import Congress, Entry, RatingReport, Role, Tournament
from tournaments.models.congress import SHARED_SETTINGS
from tournaments.services.congress import arranging
from tournaments.services.refusals import Refused
from tournaments.services.saves import congress_saves
from tournaments.services.tournament import deletion
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.attachments import attachment
from tournaments.views.congress_desk.page_frame import page


@congress_desk_view()
def edit(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    form = RenameCongressForm(request.POST or None, initial=RenameCongressForm.shown(congress))
    if form.is_valid():
        try:
            with form.saving(congress) as changes:
                if changes:
                    arranging.rename(congress, changes["name"], by=request.user)
        except Refused as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, _("The congress’s name is saved."))
            return redirect("congress_settings", congress.slug)
    context = {"form": form, "names": SHARED_SETTINGS, "has_fees": any(s.fee_classes for s in sections)}
    return page(request, congress, sections, "settings", tab="settings", **context)


@congress_desk_view()
def save(request: MemberRequest, congress: Congress, _sections: list[Tournament]) -> HttpResponse:
    content = congress_saves.save(congress)
    return attachment(congress_saves.filename(congress), content, "application/octet-stream")


@congress_desk_view(Role.OWNER)
def delete(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    if request.method != "POST":
        figures = {
            "players": Entry.objects.filter(tournament__in=sections).count(),
            "has_reports": RatingReport.objects.filter(tournament__in=sections).exists(),
            "days": deletion.KEPT_FOR.days,
        }
        return page(request, congress, sections, "delete", tab="settings", **figures)
    deletion.delete_congress(congress, by=request.user)
    message = _("%(name)s is deleted. “Deleted tournaments” can bring it back.")
    messages.success(request, message % {"name": congress.name})
    return redirect("my_clubs")
