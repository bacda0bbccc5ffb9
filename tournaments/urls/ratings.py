"""Searching the rating lists, and taking ratings from them."""

from django.urls import path

from tournaments.views import rating_search
from tournaments.views.desk import refresh_ratings

urlpatterns = [
    path("t/<slug:slug>/register/search/", rating_search.in_public, name="rating_search"),
    path("t/<slug:slug>/desk/ratings/", refresh_ratings.differences, name="desk_refresh_ratings"),
    path("t/<slug:slug>/desk/ratings/search/", rating_search.at_the_desk, name="desk_rating_search"),
    path("clubs/<slug:slug>/ratings/search/", rating_search.for_a_club, name="club_rating_search"),
]
