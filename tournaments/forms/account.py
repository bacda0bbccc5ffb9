"""Accounts and clubs."""

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import ServiceForm, text


class SignUpForm(ServiceForm):
    name = text(_("Your name"), autocomplete="name", autofocus=True)
    email = forms.CharField(label=_("E-mail address"), widget=forms.EmailInput({"autocomplete": "email"}))
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters, and not a common one."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    club_name = text(
        _("Club"), _("The club or federation that you organise for."), autocomplete="organization"
    )


class LogInForm(AuthenticationForm):
    username = forms.CharField(
        label=_("E-mail address"), widget=forms.EmailInput({"autocomplete": "username", "autofocus": True})
    )
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The e-mail address or the password is wrong."),
    }


class ClubForm(ServiceForm):
    name = text(_("Name of the club"))
