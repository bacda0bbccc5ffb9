"""A club's own pages: its people and its tournaments."""

from django.urls import path

from tournaments.views import clubs, importing, people, recovery

urlpatterns = [
    path("clubs/", clubs.my_clubs, name="my_clubs"),
    path("clubs/<slug:slug>/tournaments/", clubs.club_tournaments, name="club_tournaments"),
    path("clubs/<slug:slug>/settings/", clubs.club_settings, name="club_settings"),
    path("clubs/<slug:slug>/people/", people.people, name="club_people"),
    path("clubs/<slug:slug>/people/<int:membership_id>/", people.person, name="club_person"),
    path(
        "clubs/<slug:slug>/invitations/<int:invitation_id>/revoke/", people.revoke, name="revoke_invitation"
    ),
    path("clubs/<slug:slug>/leave/", people.leave, name="leave_club"),
    path("clubs/<slug:slug>/new/", clubs.new_tournament, name="new_tournament"),
    path("clubs/<slug:slug>/import/", importing.import_event, name="import_event"),
    path("clubs/<slug:slug>/load/", recovery.load, name="load_save"),
    path("clubs/<slug:slug>/deleted/", recovery.deleted, name="deleted_tournaments"),
    path("clubs/<slug:slug>/sample/", clubs.new_sample, name="new_sample"),
]
