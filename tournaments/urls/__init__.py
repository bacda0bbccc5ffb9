"""The app's URLs, grouped by audience."""

from django.urls import include, path

from tournaments.urls import account, club, congress, desk, federation, places, public

urlpatterns = [
    *public.urlpatterns,
    *congress.urlpatterns,
    *places.urlpatterns,
    *account.urlpatterns,
    *club.urlpatterns,
    *federation.urlpatterns,
    path("t/<slug:slug>/desk/", include(desk.urlpatterns)),
]
