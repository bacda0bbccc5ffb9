"""Forms for accounts, logging in, clubs and roles."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from tournaments import languages
from tournaments.forms.base import SeenForm, ServiceForm, choice, text
from tournaments.models import Club, Membership, Role, Tournament
from tournaments.services import rate_limits
from tournaments.services.people import logins
from tournaments.services.refusals import Refused
from tournaments.services.tournament import menu_labels


def _email(label: Any, help_text: Any = "", **attributes: Any) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, required=False, widget=forms.EmailInput(attributes)
    )


def _new_password(label: Any, **attributes: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters, and not a common one."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password", **attributes}, render_value=True),
    )


class NameForm(SeenForm):
    name = text(_("Your name"), autocomplete="name")


class LanguageForm(ServiceForm):
    language = choice(
        _("Your language"), languages.choices, _("For the pages on all your devices, and for e-mail to you.")
    )


class NewAccountForm(ServiceForm):
    name = text(_("Your name"), autocomplete="name", autofocus=True)
    email = _email(_("E-mail address"), autocomplete="email")
    password = _new_password(_("Password"))


class SignUpForm(NewAccountForm):
    club_name = text(
        _("Club"), _("The club or federation that you organise for."), autocomplete="organization"
    )


class LogInForm(AuthenticationForm):
    username = forms.CharField(
        label=_("E-mail address"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "username", "autofocus": True}),
    )
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The e-mail address or the password is wrong."),
    }

    def __init__(self, *args: Any, visitor: str, is_known: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.visitor, self.is_known = visitor, is_known
        self.refusal: Refused | None = None

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        try:
            guesses = logins.attempt(
                self.cleaned_data["username"], visitor=self.visitor, is_known=self.is_known
            )
        except Refused as refusal:
            self.refusal = refusal
            advice = _("A link from “Forgot your password?” lets you in without waiting.")
            raise forms.ValidationError(f"{refusal} {advice}") from None
        try:
            cleaned = super().clean()
        except forms.ValidationError:
            logins.log_failure(self.cleaned_data["username"], visitor=self.visitor)
            raise
        rate_limits.give_back(*guesses)
        return cleaned


class ClubForm(SeenForm):
    name = text(_("Name of the club"))


class ForgottenPasswordForm(ServiceForm):
    email = _email(_("E-mail address"), autocomplete="username", autofocus=True)


class ResetPasswordForm(ServiceForm):
    password = _new_password(_("New password"), autofocus=True)


class ChangePasswordForm(ServiceForm):
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    password = _new_password(_("New password"))


class RoleForm(ServiceForm):
    """Chooses a role. Club roles and each tournament's results helper are in one list, so choices cannot conflict."""

    role = forms.ChoiceField(label=_("Role"))

    def __init__(self, *args: Any, club: Club, roles: list[Role], **options: Any) -> None:
        super().__init__(*args, **options)
        self.club = club
        choices: list[Any] = [(role.name.lower(), role.label) for role in roles if role != Role.RESULTS]
        label = str(_("Results helper: %(tournament)s"))
        events = menu_labels.with_labels(club.tournaments.filter(congress=None))
        choices += self._congress_choices()
        choices += [(f"results:{event.slug}", label % {"tournament": name}) for event, name in events]
        self.fields["role"].choices = choices  # type: ignore[attr-defined]
        self.has_choices = bool(choices)

    def _congress_choices(self) -> list[tuple[str, str]]:
        """One for each congress. A helper's role is stored with a section: the chosen one, or else the oldest."""
        chosen = (self.data.get("role"), self.initial.get("role"))
        sections = self.club.tournaments.exclude(congress=None).order_by("-congress", "pk")
        found: dict[int, tuple[str, str]] = {}
        for slug, congress, name in sections.values_list("slug", "congress", "congress__name"):
            value = f"results:{slug}"
            if congress not in found or (value in chosen and found[congress][0] != chosen[0]):
                found[congress] = (
                    value,
                    _("Results helper: all sections of %(congress)s") % {"congress": name},
                )
        return list(found.values())

    @staticmethod
    def value_of(membership: Membership) -> str:
        return (
            f"results:{membership.tournament.slug}"
            if membership.tournament
            else Role(membership.role).name.lower()
        )

    def chosen(self) -> tuple[Role, Tournament | None]:
        role, _colon, slug = self.cleaned_data["role"].partition(":")
        return Role[role.upper()], self.club.tournaments.filter(slug=slug).first()


class InvitationForm(RoleForm):
    email = _email(_("E-mail address (optional)"), autocomplete="off")
