"""Setting up the site, signing up and logging in."""

from collections.abc import Callable
from functools import partial

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tournaments.forms.account import LogInForm, SignUpForm
from tournaments.models import User
from tournaments.services import accounts
from tournaments.services.refusals import Refused

log_in = LoginView.as_view(template_name="account/login.html", form_class=LogInForm, next_page="my_clubs")


@never_cache
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return render(request, "account/spent_link.html", status=404)
    return _make_account(request, "account/setup.html", partial(accounts.create_administrator, token))


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    return _make_account(request, "account/signup.html", accounts.sign_up)


def _make_account(request: HttpRequest, template: str, create: Callable[..., User]) -> HttpResponse:
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        try:
            auth.login(request, create(**form.cleaned_data))
            return redirect("my_clubs")
        except Refused as refusal:
            form.refuse(refusal)
    return render(request, template, {"form": form})
