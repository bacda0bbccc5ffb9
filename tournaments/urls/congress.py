"""A congress's public pages and desk, under /c/SLUG/."""

from django.urls import path

from tournaments.views.congress_desk import overview

urlpatterns = [
    path("c/<slug:slug>/desk/", overview.show, name="congress_desk"),
]
