"""Loads at start-up what Django and Jinja would load during the first visitors' requests.

That is half a second's work, and a site that restarts on a busy day has a crowd waiting.
"""

from django.conf import settings
from django.template.loader import get_template
from django.urls import get_resolver, reverse
from django.utils import translation


def warm_up() -> None:
    from tournaments import row_templates  # it needs the models

    get_resolver().check()  # loads every view
    if settings.WEB_PROCESSES == 1:  # as on a laptop, where someone is waiting for the site to start instead
        return
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            reverse("front")  # Django lists the addresses anew for each language
    for folder in ("public", "parts"):
        for file in (settings.TEMPLATE_DIR / folder).glob("*.html"):
            get_template(f"{folder}/{file.name}")
    for file in (settings.TEMPLATE_DIR / "rows").glob("*.jinja"):
        row_templates.environment().get_template(f"rows/{file.name}")
