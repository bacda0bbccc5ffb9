"""What `{% load static %}` loads: Django's library, with a quicker `static`."""

from django.template import Library
from django.templatetags import static

from tournaments.quick_tags.constant_tags import remembered

register = Library()
register.tags.update(static.register.tags)
register.tag("static", remembered(static.do_static))
