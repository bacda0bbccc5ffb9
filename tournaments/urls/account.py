"""URLs for setup, sign-up, log-in, password reset and invitations."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views import account, club_members, login, passwords
from tournaments.views.public.account_menu import account_menu

urlpatterns = [
    path("setup/<str:token>/", account.set_up, name="setup"),
    path("signup/", account.sign_up, name="signup"),
    path("login/", login.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", account.own_account, name="account"),
    path("menu/", account_menu, name="account_menu"),
    path("reset/", passwords.request_reset, name="forgotten_password"),
    path("reset/<str:key>/", passwords.reset, name="reset_password"),
    path("join/<str:key>/", club_members.join, name="join"),
]
