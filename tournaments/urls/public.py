"""URLs that need no log-in."""

from django.urls import path

from tournaments.views import manual, rating_search
from tournaments.views.public import (
    find_me,
    hall_and_embed,
    invitation_files,
    json_feeds,
    mail_consent,
    my_entry,
    player_card,
    player_events,
    prizes,
    register,
    site_pages,
    tournament_pages,
)
from tournaments.views.public import pairing_explanations as public_reasons

urlpatterns = [
    path("", site_pages.front, name="front"),
    path("about/", site_pages.about, name="about"),
    path("help/", manual.contents, name="help"),
    path("help/<slug:name>/", manual.page, name="help_page"),
    path("clubs/<slug:slug>/", site_pages.club, name="club"),
    path("clubs/<slug:slug>/players/<int:player_id>/", player_events.player_page, name="player_page"),
    path("t/<slug:slug>/", tournament_pages.overview, name="event"),
    path("t/<slug:slug>/rounds/", tournament_pages.current_pairings, name="latest_round"),
    path("t/<slug:slug>/rounds/<int:number>/", tournament_pages.pairings, name="round"),
    path("t/<slug:slug>/rounds.ics", invitation_files.round_calendar, name="round_calendar"),
    path("t/<slug:slug>/invitation.pdf", invitation_files.pdf, name="invitation_pdf"),
    path("t/<slug:slug>/schedule/", tournament_pages.schedule, name="schedule"),
    path("t/<slug:slug>/standings/", tournament_pages.standings, name="standings"),
    path("t/<slug:slug>/prizes/", prizes.show, name="prizes"),
    path("t/<slug:slug>/crosstable/", tournament_pages.crosstable, name="crosstable"),
    path("t/<slug:slug>/rounds/<int:number>/names/", tournament_pages.pairings_by_name, name="round_by_name"),
    path("t/<slug:slug>/find/", find_me.find, name="find_me"),
    path("t/<slug:slug>/players/<int:entry_id>/place/", find_me.my_seat, name="my_place"),
    path("t/<slug:slug>/hall/", hall_and_embed.hall, name="hall"),
    path("t/<slug:slug>/embed/", hall_and_embed.embed, name="embed"),
    path("t/<slug:slug>/standings.json", json_feeds.standings, name="standings_json"),
    path("t/<slug:slug>/pairings.json", json_feeds.pairings, name="pairings_json"),
    path("t/<slug:slug>/players/<int:entry_id>/", player_card.player, name="player"),
    path(
        "t/<slug:slug>/players/<int:entry_id>/events/", player_events.redirect_to_player, name="player_events"
    ),
    path("t/<slug:slug>/rounds/<int:number>/boards/<int:board>/", public_reasons.why, name="why"),
    path("t/<slug:slug>/rounds/<int:number>/bye/", public_reasons.why_bye, name="why_bye"),
    path("t/<slug:slug>/rounds/<int:number>/log/", public_reasons.log, name="round_log"),
    path("t/<slug:slug>/rounds/<int:number>/log.txt", public_reasons.log_as_text, name="round_log_text"),
    path("t/<slug:slug>/rounds/<int:number>/input.trf", public_reasons.engine_input, name="round_input"),
    path("t/<slug:slug>/register/", register.register, name="register"),
    path("t/<slug:slug>/register/search/", rating_search.public_search, name="rating_search"),
    path("mail/<int:registration_id>/", mail_consent.choose, name="mail_consent"),
    path("t/<slug:slug>/me/<int:registration_id>/", my_entry.my_entry, name="my_entry"),
]
