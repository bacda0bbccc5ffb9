"""The treasurer's list, as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.services.registration import payments
from trf_io._internal import Cell


def treasurers_rows(sections: Sequence[Tournament]) -> Iterator[list[Cell]]:
    """One row to a person and none for totals, so that a column can be summed. It has no contact details."""
    has_sections = sections[0].congress_id is not None
    yield [
        *[_("Section")] * has_sections,
        *(_("Name"), _("Club"), _("Status"), _("Fee class"), _("Currency"), _("Fee")),
        *(_("Owed"), _("Amount paid"), _("Outstanding"), _("Overpaid"), _("Marked paid")),
    ]
    for section in sections:
        for payer in payments.payers(section):
            own, player = payer.registration, payer.entry or payer.registration
            yield [
                *[section.section_name] * has_sections,
                *(
                    player.name,
                    player.club_name,
                    str(payer.state.label),
                    own.fee_class,
                    section.currency,
                    own.fee,
                ),
                *(payer.owed, own.amount_paid, payer.outstanding, payer.overpaid),
                _("Yes") if own.paid else _("No"),
            ]
