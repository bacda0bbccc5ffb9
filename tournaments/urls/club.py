"""A club's own pages: its people and its tournaments."""

from django.urls import path

from tournaments.views import clubs, importing, recovery

urlpatterns = [
    path("clubs/", clubs.my_clubs, name="my_clubs"),
    path("clubs/<slug:slug>/new/", clubs.new_tournament, name="new_tournament"),
    path("clubs/<slug:slug>/import/", importing.import_event, name="import_event"),
    path("clubs/<slug:slug>/load/", recovery.load, name="load_save"),
    path("clubs/<slug:slug>/deleted/", recovery.deleted, name="deleted_tournaments"),
    path("clubs/<slug:slug>/sample/", clubs.new_sample, name="new_sample"),
]
