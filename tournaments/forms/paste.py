"""A pasted list of players. The text is the only copy: a line mended in the preview is mended in the text."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import ServiceForm

EXAMPLE = '"Lindqvist, Maja", 2105, WFM\nOkafor, Daniel, 1980\nSelin Aydın; 1644\nTom Reed'


class PasteForm(ServiceForm):
    text = forms.CharField(
        label=_("One player to a line"),
        help_text=_(
            "Name, rating, title, separated by commas, tabs or semicolons. Last name and first name may be "
            "two columns. Rating and title may be left out."
        ),
        error_messages={"required": _("Paste at least one player.")},
        strip=False,
        widget=forms.Textarea({"rows": 10, "class": "typed", "placeholder": EXAMPLE, "spellcheck": "false"}),
    )


def mended_text(posted: Mapping[str, Any]) -> str:
    """The text, with each `line-N` in place of the `was-N` that the preview showed as line N."""
    lines = re.split(r"\r\n|\r|\n", posted.get("text", ""))
    places: dict[str, list[int]] = {}
    for index, line in enumerate(lines):
        places.setdefault(line.strip(), []).append(index)
    for key in posted:
        if found := re.fullmatch(r"line-([0-9]{1,7})", key):
            was = posted.get(f"was-{found[1]}", "").strip()
            if was in places and posted[key].strip() != was:
                # The text itself may have been edited too, which moves its lines.
                nearest = min((abs(index + 1 - int(found[1])), index) for index in places[was])[1]
                lines[nearest] = posted[key]
    return "\n".join(lines)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
