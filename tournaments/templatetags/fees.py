"""What templates read of a tournament's fees and its messages to entrants. Those of a tournament make no query."""

from django import template

from tournaments.models import Registration, Tournament
from tournaments.services import outbox
from tournaments.services.registration import announcements, fee_classes, mail_consent, payments

register = template.Library()

register.filter("fee_classes", fee_classes.of)
register.filter("announcements_across", announcements.across)


@register.filter
def payer(registration: Registration) -> payments.Payer:
    return payments.Payer.of(registration)


@register.filter
def may_ask_for_messages(registration: Registration) -> bool:
    return outbox.is_on() and bool(registration.email) and mail_consent.answer_of(registration) is None


@register.filter
def own_announcements(tournament: Tournament) -> list[announcements.Posted]:
    return announcements.across([tournament])


@register.filter
def price_lists(sections: list[Tournament]) -> list[list[Tournament]]:
    """The sections that have fees, with those that have the same ones together."""
    groups: dict[object, list[Tournament]] = {}
    for section in sections:
        if classes := fee_classes.of(section):
            groups.setdefault((*classes, section.late_fees_from), []).append(section)
    return list(groups.values())
