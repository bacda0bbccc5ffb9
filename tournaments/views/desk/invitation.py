"""The page on which the invitation is written, with its preview."""

from copy import copy

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.forms.invitation import InvitationForm, PdfForm
from tournaments.models import Tournament
from tournaments.services.input_validation import clean
from tournaments.services.refusals import Refused
from tournaments.services.storage import invitation_pdfs
from tournaments.services.storage.writer import changing
from tournaments.services.tournament import invitation, settings
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.change_messages import say_what_changed
from tournaments.views.desk.page_frame import page
from tournaments.views.request_limits import upload_limit

_TEXTS = ("description", "venue", "venue_address", "contact")
_ROOM_FOR_TEXTS = 256 * 1024  # bytes


@upload_limit(invitation_pdfs.MAX_BYTES + _ROOM_FOR_TEXTS)
@desk_view()
def edit(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method != "POST":
        form, pdf_form = (
            InvitationForm(initial=InvitationForm.shown(tournament)),
            PdfForm(tournament=tournament),
        )
    elif request.htmx:
        return render(request, "desk/invitation.html#preview", _preview(request, tournament))
    else:
        form = InvitationForm(request.POST)
        if _save(
            request, tournament, form, pdf_form := PdfForm(request.POST, request.FILES, tournament=tournament)
        ):
            return redirect("desk_invitation", tournament.slug)
    return page(
        request,
        tournament,
        "invitation",
        tab="settings",
        form=form,
        pdf_form=pdf_form,
        pdf=invitation_pdfs.of(tournament).first(),
        days=invitation_pdfs.UNUSED_KEPT_FOR.days,
        **_preview(request, tournament),
    )


def _save(request: MemberRequest, tournament: Tournament, form: InvitationForm, pdf_form: PdfForm) -> bool:
    """Save the texts and the PDF, or neither. A refusal is put beside its field."""
    if not all([form.is_valid(), pdf_form.is_valid()]):
        return False
    upload = pdf_form.cleaned_data["pdf"]
    data = upload.read() if upload else None
    try:
        # `changing` comes first, since the congress must be locked before its section.
        with say_what_changed(request, tournament), changing(tournament, request.user):
            with form.saving(tournament) as changes:
                settings.update(tournament, changes, by=request.user)
            if upload or pdf_form.cleaned_data["remove_pdf"]:
                invitation.set_pdf(
                    tournament, data, replacing=request.POST.get("seen_pdf", ""), by=request.user
                )
    except Refused as refusal:
        tournament.refresh_from_db()
        if "pdf" in refusal.errors:
            pdf_form.add_error("pdf", str(refusal))
        else:
            form.refuse(refusal)
        return False
    return True


def _preview(request: MemberRequest, tournament: Tournament) -> dict[str, object]:
    """A copy of the tournament with the texts as they are typed, or why they cannot be shown."""
    draft = copy(tournament)
    try:
        vars(draft).update(
            clean(Tournament, {n: request.POST[n] for n in _TEXTS if n in request.POST}, _TEXTS)
        )
    except Refused as refusal:
        fields = InvitationForm.base_fields
        faults = refusal.errors
        return {"preview_faults": [(fields[name].label, faults[name]) for name in _TEXTS if name in faults]}
    return {"draft": draft}
