"""Every address of the app, by audience."""

from django.urls import include, path

from tournaments.urls import account, club, club_players, desk, federation, public, ratings

urlpatterns = [
    *public.urlpatterns,
    *account.urlpatterns,
    *club.urlpatterns,
    *club_players.urlpatterns,
    *ratings.urlpatterns,
    *federation.urlpatterns,
    path("t/<slug:slug>/desk/", include(desk.urlpatterns)),
]
