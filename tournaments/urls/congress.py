"""A congress's public pages and desk, under /c/SLUG/."""

from django.urls import path

from tournaments.views.congress_desk import overview
from tournaments.views.public import congress_pages

urlpatterns = [
    path("c/<slug:slug>/", congress_pages.overview, name="congress"),
    path("c/<slug:slug>/find/", congress_pages.find, name="congress_find"),
    path("c/<slug:slug>/hall/", congress_pages.hall, name="congress_hall"),
    path("c/<slug:slug>/desk/", overview.show, name="congress_desk"),
]
