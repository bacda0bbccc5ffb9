"""The desk's Registration pages: the terms, who has paid, and entrants' private links."""

import segno
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import time_zones
from tournaments.formats import Feature, offers
from tournaments.forms.registration import ContactForm, TermsForm
from tournaments.models import Registration, Tournament
from tournaments.services import alphabet, outbox
from tournaments.services.refusals import Refused
from tournaments.services.registration import admission, desk_queue, emails, registrations, terms
from tournaments.services.state import display_names
from tournaments.views.access_checks import MemberRequest, desk_view, shareable_url
from tournaments.views.desk.page_frame import page
from tournaments.views.desk.substitutes import numbers_context


@desk_view()
def overview(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = TermsForm(request.POST or None, initial=TermsForm.shown(tournament))
    if offers(tournament, Feature.SCHEDULE):
        form.fields["registration_closes"].help_text = _(
            "The form closes when the schedule is published, at the latest."
        )
    if form.is_valid():
        try:
            with form.saving(tournament) as changes:
                admission.set_terms(tournament, changes, by=request.user)
            messages.success(request, _("Saved."))
            return redirect("desk_registration", tournament.slug)
        except Refused as refusal:
            form.refuse(refusal)
    people = list(registrations.of(tournament))
    by_entry = {registration.entry_id: registration for registration in people}
    entries = display_names.mark_all(alphabet.by_name(tournament.entries.all()))
    rows = [(entry, by_entry.get(entry.pk)) for entry in entries]
    unentered = [
        (registration, registrations.state_of(registration))
        for registration in people
        if registration.entry is None
    ]
    mail = outbox.deliveries(emails.KINDS, tournament.registrations.values("pk"))
    if congress := tournament.congress:  # the address to pass on is that of the form for all sections
        form_path = reverse("congress_register", args=[congress.slug])
    else:
        form_path = reverse("register", args=[tournament.slug])
    return page(
        request,
        tournament,
        "registration",
        tab="players",
        part="registration",
        form=form,
        offset=time_zones.utc_offset(timezone.localtime()),
        window=terms.window(tournament),
        form_address=shareable_url(request, form_path),
        rows=rows,
        paid=sum(bool(registration and registration.paid) for _entry, registration in rows),
        waiting=desk_queue.registration_rows(
            tournament, [e for e, state in unentered if state == Registration.State.WAITING]
        ),
        gone=[
            (registration, state) for registration, state in unentered if state not in Registration.IN_LINE
        ],
        sends_mail=outbox.is_on(),
        delayed_mail=sum(delivery is outbox.Delivery.HELD_UP for delivery in mail.values()),
        lost_mail={pk for pk, delivery in mail.items() if delivery is outbox.Delivery.GIVEN_UP},
        **numbers_context(tournament),
    )


@desk_view()
def detail(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    display_names.mark([entry], display_names.marks_in(tournament))
    known = registrations.of(tournament).filter(entry=entry).first()
    chosen = request.POST.get("do")
    form = ContactForm(
        request.POST if chosen == "contact" else None, initial=ContactForm.shown(known or Registration())
    )
    try:
        if chosen == "renew" or (chosen == "make" and not (known and registrations.link_path(known))):
            registrations.renew_link(registrations.for_entry(entry))
        elif chosen == "revoke":
            registrations.revoke_link(registrations.for_entry(entry))
        elif form.is_valid():
            with form.saving(known := registrations.for_entry(entry)) as changes:
                registrations.set_contact(known, changes)
                if known.link and "email" in changes:
                    registrations.send_link(known)
            messages.success(request, _("Saved."))
        if request.method == "POST" and not form.errors:
            return redirect(request.path)
    except Refused as refusal:
        if not form.is_bound:
            raise
        form.refuse(refusal)
    path = registrations.link_path(known) if known else None
    link = path and shareable_url(request, path)
    code = link and segno.make(link).svg_data_uri(scale=5, light="#fff")
    context = {"entry": entry, "registration": known, "form": form, "link": link, "code": code}
    return page(
        request,
        tournament,
        "registration_detail",
        tab="players",
        part="registration",
        sends_mail=outbox.is_on(),
        delivery=known and outbox.deliveries(emails.KINDS, [known.pk]).get(known.pk),
        **context,
    )


@desk_view()
@require_POST
def mark_paid(request: MemberRequest, tournament: Tournament, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_id)
    registrations.mark_paid(payer := registrations.for_entry(entry), paid=bool(request.POST.get("paid")))
    paid = tournament.registrations.filter(paid=True, entry__tournament=tournament).count()
    context = {"tournament": tournament, "entry": entry, "is_paid": payer.paid, "paid": paid}
    return render(request, "desk/registration.html#paid", context)
