"""The list of who owes and has paid what, for a tournament's desk and a congress's alike."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.exports.fees import treasurers_rows
from tournaments.models import Tournament
from tournaments.services import alphabet, row_locks
from tournaments.services.refusals import Refused
from tournaments.services.registration import fee_classes, payments
from tournaments.views.attachments import as_spreadsheet

_NO_CLASS, _NORMAL, _LATE = "none", "normal", "late"


def context(request: HttpRequest, sections: Sequence[Tournament]) -> dict[str, Any]:
    by_section = [(section, payments.payers(section)) for section in sections]
    everyone = alphabet.by_name(payer for _section, some in by_section for payer in some)
    unpaid, only_unpaid = [payer for payer in everyone if payer.is_unpaid], "unpaid" in request.GET
    return {
        "fee_sections": sections,
        "currency": sections[0].currency,
        "payers": unpaid if only_unpaid else everyone,
        "only_unpaid": only_unpaid,
        "unpaid_count": len(unpaid),
        "unclassed_count": sum(payer.registration.fee is None for payer in everyone),
        "total": payments.total(_("Total"), everyone),
        "by_class": payments.totals_by_class(everyone),
        "by_section": [payments.total(section.section_name, some) for section, some in by_section],
        "class_choices": _class_choices(sections),
    }


def act(request: HttpRequest, sections: Sequence[Tournament]) -> HttpResponse:
    """Mark one payer, or give a class to several, and lead back to the list."""
    verb, _colon, seen = request.POST.get("do", "").partition(":")
    try:
        with row_locks.locked(sections[0]):
            everyone = [payer for section in sections for payer in payments.payers(section)]
            if verb in ("paid", "unpaid"):
                [payer] = payments.as_seen(everyone, [seen])
                payments.mark(payer, paid=verb == "paid")
                message = (
                    _("Marked as paid: %(name)s.") if verb == "paid" else _("Marked as unpaid: %(name)s.")
                )
                if "unpaid" in request.GET:  # the row is gone
                    messages.success(request, message % {"name": payer.name})
                return redirect(f"{request.get_full_path()}#{payer.key}")
            if verb == "rest":
                chosen = [payer for payer in everyone if payer.registration.fee is None]
            else:
                chosen = payments.as_seen(everyone, request.POST.getlist("payer"))
            _give_class(sections, chosen, request.POST.get("fee_class", ""))
        done = ngettext("Set the fee of %(count)d player.", "Set the fee of %(count)d players.", len(chosen))
        messages.success(request, done % {"count": len(chosen)})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(request.get_full_path())


def download(stem: str, kind: str, sections: Sequence[Tournament]) -> HttpResponse:
    return as_spreadsheet(f"{stem}-fees", kind, treasurers_rows(sections), _("Fees"))


def _give_class(sections: Sequence[Tournament], chosen: Sequence[payments.Payer], posted: str) -> None:
    price, _colon, name = posted.partition(":")
    if not chosen or price not in (_NO_CLASS, _NORMAL, _LATE):
        raise Refused(_("Tick the players, and choose their class."))
    for section in sections:
        if own := [payer for payer in chosen if payer.registration.tournament_id == section.pk]:
            payments.give_class(section, own, name, is_late=price == _LATE)


def _class_choices(sections: Sequence[Tournament]) -> dict[str, str]:
    choices = {}
    for each in (each for section in sections for each in fee_classes.of(section)):
        choices[f"{_NORMAL}:{each.name}"] = each.name
        if each.late_amount is not None:
            choices[f"{_LATE}:{each.name}"] = _("%(name)s, late price") % {"name": each.name}
    return choices and choices | {_NO_CLASS: _("No class")}
