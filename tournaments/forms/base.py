"""What the forms share."""

from typing import Any

from django import forms

from tournaments.services.refusals import Refused


class ServiceForm(forms.Form):
    def refuse(self, refusal: Refused) -> None:
        """Put each of a service's messages beside its field."""
        for name, message in refusal.errors.items():
            self.add_error(name if name in self.fields else None, message)


def text(label: Any, help_text: Any = "", **attributes: Any) -> forms.CharField:
    """A field that reaches the service as it was typed."""
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def choice(label: Any, choices: Any, help_text: Any = "", *, radio: bool = False) -> forms.CharField:
    widget = forms.RadioSelect(choices=choices) if radio else forms.Select(choices=choices)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)
