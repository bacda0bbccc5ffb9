"""A club's own pages: its people, its tournaments and its list of players."""

from django.urls import path

from tournaments.views import (
    club_members,
    clubs,
    gathering,
    importing,
    load_and_undelete,
    new_congress,
    rating_search,
)
from tournaments.views.club_players import edit_player, import_export, merging, personal_data, player_list

urlpatterns = [
    path("clubs/", clubs.my_clubs, name="my_clubs"),
    path("clubs/<slug:slug>/tournaments/", clubs.club_tournaments, name="club_tournaments"),
    path("clubs/<slug:slug>/settings/", clubs.club_settings, name="club_settings"),
    path("clubs/<slug:slug>/people/", club_members.people, name="club_people"),
    path("clubs/<slug:slug>/people/<int:membership_id>/", club_members.person, name="club_person"),
    path(
        "clubs/<slug:slug>/invitations/<int:invitation_id>/revoke/",
        club_members.revoke,
        name="revoke_invitation",
    ),
    path("clubs/<slug:slug>/leave/", club_members.leave, name="leave_club"),
    path("clubs/<slug:slug>/new/", clubs.new_tournament, name="new_tournament"),
    path("clubs/<slug:slug>/new-congress/", new_congress.new_congress, name="new_congress"),
    path("clubs/<slug:slug>/gather/", gathering.gather, name="gather_congress"),
    path("clubs/<slug:slug>/import/", importing.import_event, name="import_event"),
    path("clubs/<slug:slug>/load/", load_and_undelete.load, name="load_save"),
    path("clubs/<slug:slug>/deleted/", load_and_undelete.deleted_tournaments, name="deleted_tournaments"),
    path("clubs/<slug:slug>/sample/", clubs.new_sample, name="new_sample"),
    path("clubs/<slug:slug>/players/", player_list.players, name="club_players"),
    path("clubs/<slug:slug>/players.<slug:kind>", import_export.download, name="club_players_table"),
    path("clubs/<slug:slug>/players/new/", edit_player.add, name="club_player_new"),
    path("clubs/<slug:slug>/players/paste/", import_export.paste, name="club_players_paste"),
    path("clubs/<slug:slug>/players/fill/", import_export.add_from_tournament, name="club_players_fill"),
    path("clubs/<slug:slug>/players/duplicates/", merging.likely_duplicates, name="club_duplicates"),
    path("clubs/<slug:slug>/players/<int:player_id>/edit/", edit_player.edit, name="club_player"),
    path("clubs/<slug:slug>/players/<int:player_id>/merge/", merging.merge, name="club_merge"),
    path("clubs/<slug:slug>/personal-data/", personal_data.find, name="club_personal_data"),
    path("clubs/<slug:slug>/personal-data/export/", personal_data.export, name="club_personal_export"),
    path("clubs/<slug:slug>/personal-data/erase/", personal_data.erase, name="club_erase"),
    path("clubs/<slug:slug>/ratings/search/", rating_search.club_search, name="club_rating_search"),
]
