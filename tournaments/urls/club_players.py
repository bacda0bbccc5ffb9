"""A club's list of players."""

from django.urls import path

from tournaments.views.club_players import merging, personal_data, roll
from tournaments.views.desk import picking

urlpatterns = [
    path("clubs/<slug:slug>/players/", roll.players, name="club_players"),
    path("clubs/<slug:slug>/players.<slug:kind>", roll.table, name="club_players_table"),
    path("clubs/<slug:slug>/players/new/", roll.new, name="club_player_new"),
    path("clubs/<slug:slug>/players/paste/", roll.paste, name="club_players_paste"),
    path("clubs/<slug:slug>/players/fill/", roll.fill, name="club_players_fill"),
    path("clubs/<slug:slug>/players/duplicates/", merging.likely, name="club_duplicates"),
    path("clubs/<slug:slug>/players/<int:player_id>/edit/", roll.player, name="club_player"),
    path("clubs/<slug:slug>/players/<int:player_id>/merge/", merging.merge, name="club_merge"),
    path("clubs/<slug:slug>/personal-data/", personal_data.find, name="club_personal_data"),
    path("clubs/<slug:slug>/personal-data/export/", personal_data.export, name="club_personal_export"),
    path("clubs/<slug:slug>/personal-data/erase/", personal_data.erase, name="club_erase"),
    path("t/<slug:slug>/desk/players/pick/", picking.pick, name="desk_pick"),
]
