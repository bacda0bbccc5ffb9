"""What `{% load i18n %}` loads: Django's library, with a quicker `translate`."""

from django.template import Library
from django.templatetags import i18n

from tournaments.quick_tags.constant_tags import remembered

register = Library()
register.tags.update(i18n.register.tags)
register.filters.update(i18n.register.filters)
register.tag("translate", remembered(i18n.do_translate))
