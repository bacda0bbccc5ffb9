"""Puts a message into the active language."""

from datetime import date, datetime

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, npgettext, pgettext

from pairing._internal import Language, Message, Wording
from tournaments.messages.erased import shown_name


class _ActiveLanguage(Language):
    def template(self, declared: Wording, count: int) -> str:
        _code, singular, plural, context = declared
        if plural:
            return (
                npgettext(context, singular, plural, count) if context else ngettext(singular, plural, count)
            )
        return pgettext(context, singular) if context else gettext(singular)

    def plain_text(self, text: str) -> str:
        return shown_name(text)

    def number(self, value: int) -> str:
        return intcomma(value)

    def day(self, value: date) -> str:
        return date_format(value)

    def moment(self, value: datetime) -> str:
        return date_format(timezone.localtime(value), "DATETIME_FORMAT")


_ACTIVE = _ActiveLanguage()
_COUNTS_OF_EACH_FORM = (0, 1, 2, 3, 5, 11, 100)


def templates_of(declared: Wording) -> set[str]:
    """The wording's text in the active language, in each of its plural forms."""
    return {_ACTIVE.template(declared, count) for count in (_COUNTS_OF_EACH_FORM if declared.plural else [1])}


def in_words(text: str) -> str:
    """A message in the active language. Any other string, such as a sentence that 0.1.0 stored, stays as it is."""
    return _ACTIVE.in_words(text) if isinstance(text, Message) else text
