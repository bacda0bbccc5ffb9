"""What the forms share."""

import json
from collections.abc import Mapping
from decimal import Decimal
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from pairing._points import format_points
from tournaments.services.refusals import Refused


class ServiceForm(forms.Form):
    def refuse(self, refusal: Refused) -> None:
        """Put each of a service's messages beside its field."""
        for name, message in refusal.errors.items():
            self.add_error(name if name in self.fields else None, message)


class _TextsOnly(json.JSONDecoder):
    """JSON can also spell a lone surrogate, which no page can hold, and nest deeper than Python's stack."""

    def decode(self, s: str, *_more: Any) -> Any:
        try:
            value = super().decode(s)
            json.dumps(value, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            raise json.JSONDecodeError("Not what the page was given", s, 0) from None
        if not isinstance(value, dict) or any(isinstance(each, dict | list) for each in value.values()):
            return {}
        return value


class SeenForm(ServiceForm):
    """Saves only the fields that were changed, so that a page left open does not undo another desk's work."""

    # What the page last saved or was sent.
    seen = forms.JSONField(required=False, widget=forms.HiddenInput, decoder=_TextsOnly)

    @classmethod
    def shown(cls, stored: object, **more: str) -> dict[str, Any]:
        """The form's initial values for a stored row."""
        values = {name: _as_typed(getattr(stored, name)) for name in cls.base_fields if name != "seen"} | more
        return {**values, "seen": values}

    def clean_seen(self) -> dict[str, str]:
        seen = self.cleaned_data["seen"]
        return seen if isinstance(seen, dict) else {}

    def changes(self) -> dict[str, str]:
        self.is_valid()
        typed = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        seen = typed.pop("seen", {})
        return {name: value for name, value in typed.items() if value != seen.get(name)}


def _as_typed(value: Any) -> str:
    if isinstance(value, Decimal):
        return format_points(value)
    return "" if value is None else str(value)


class PlayerSelect(forms.Select):
    """Django renders a template for each option, which takes half a second for a large event's players."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = "".join(
            f'<option value="{escape(str(key))}"{" selected" * (str(key) in chosen)}>{escape(str(label))}</option>'
            for key, label in self.choices
        )
        return SafeString(
            f"<select{flatatt({'name': name, **self.attrs, **(attrs or {})})}>{options}</select>"
        )


def posted_number(posted: Mapping[str, Any], name: str) -> int:
    """A hidden field's number. Anything else reads as 0, which names no round and no row."""
    typed = posted.get(name, "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 19 else 0


def text(label: Any, help_text: Any = "", **attributes: Any) -> forms.CharField:
    """A field that reaches the service as it was typed."""
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def choice(label: Any, choices: Any, help_text: Any = "", *, radio: bool = False) -> forms.CharField:
    widget = forms.RadioSelect(choices=choices) if radio else forms.Select(choices=choices)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)
