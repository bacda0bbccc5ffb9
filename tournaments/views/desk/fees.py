"""The desk's Fees pages: who has paid, the prices, and one entrant's amounts."""

from decimal import Decimal

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.fees import AmountsForm, FeesForm
from tournaments.models import Tournament
from tournaments.services import row_locks
from tournaments.services.refusals import Refused
from tournaments.services.registration import fee_classes, payments
from tournaments.views import fee_list
from tournaments.views.access_checks import MemberRequest, desk_view
from tournaments.views.desk.page_frame import page


@desk_view()
def overview(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        return fee_list.act(request, [tournament])
    return page(
        request, tournament, "fees", tab="players", part="fees", **fee_list.context(request, [tournament])
    )


@desk_view()
def download(request: MemberRequest, tournament: Tournament, kind: str) -> HttpResponse:
    return fee_list.download(tournament.slug, kind, [tournament])


@desk_view()
def prices(request: MemberRequest, tournament: Tournament) -> HttpResponse:
    form = FeesForm(request.POST if request.method == "POST" else None, tournament)
    if form.is_valid():
        try:
            fee_classes.update(
                tournament,
                form.classes(),
                form.terms(),
                by=request.user,
                seen=form.cleaned_data["seen"],
                for_all_sections="for_all" in request.POST,
            )
            messages.success(request, _("Saved."))
            return redirect(_list_address(request, tournament))
        except Refused as refusal:
            form.refuse(refusal)
    back = _list_address(request, tournament)
    return page(request, tournament, "fee_prices", tab="players", part="fees", form=form, back=back)


@desk_view()
def amounts(request: MemberRequest, tournament: Tournament, payer_key: str) -> HttpResponse:
    if not (payer := next((each for each in payments.payers(tournament) if each.key == payer_key), None)):
        raise Http404
    back = f"{_list_address(request, tournament)}#{payer_key}"
    form = AmountsForm(request.POST if request.method == "POST" else None, payer, tournament.currency)
    if form.is_valid():
        try:
            with row_locks.locked(tournament):
                [fresh] = payments.as_seen(payments.payers(tournament), [form.cleaned_data["seen"]])
                fee, amount_paid = form.cleaned_data["fee"], form.cleaned_data["amount_paid"]
                if amount_paid is None and form.initial["amount_paid"] is None:  # a mark with no amount stays
                    amount_paid = fee
                payments.set_amounts(fresh, fee, amount_paid or Decimal(0))
            return redirect(back)
        except Refused as refusal:
            form.refuse(refusal)
            form.data = request.POST.dict() | {"seen": payer.seen}
    return page(
        request, tournament, "fee_amounts", tab="players", part="fees", form=form, payer=payer, back=back
    )


def _list_address(request: MemberRequest, tournament: Tournament) -> str:
    """The list that led here: the congress's or the tournament's own."""
    if "congress" in request.GET and tournament.congress:
        return reverse("congress_fees", args=[tournament.congress.slug])
    return reverse("desk_fees", args=[tournament.slug])
