"""Play-offs, typed values, expulsions and the table of clubs."""

from django.urls import path

from tournaments.views import club_tables
from tournaments.views.desk import expulsions, play_offs, typed_tiebreak

urlpatterns = [
    path("t/<slug:slug>/clubs/", club_tables.public, name="club_table"),
    path("t/<slug:slug>/desk/standings/clubs/", club_tables.at_desk, name="desk_club_table"),
    path(
        "t/<slug:slug>/desk/standings/clubs/table.<slug:kind>",
        club_tables.download,
        name="desk_club_table_file",
    ),
    path("t/<slug:slug>/desk/standings/play-off/", play_offs.edit, name="desk_play_off"),
    path("t/<slug:slug>/desk/standings/values/", typed_tiebreak.edit, name="desk_typed_values"),
    path("t/<slug:slug>/desk/players/expulsions/", expulsions.edit, name="desk_expulsions"),
    path("c/<slug:slug>/desk/clubs/", club_tables.at_congress_desk, name="congress_club_table"),
    path(
        "c/<slug:slug>/desk/clubs/table.<slug:kind>",
        club_tables.download_for_congress,
        name="congress_club_table_file",
    ),
]
