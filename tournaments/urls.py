"""Every address of the app, by audience."""

from django.contrib.auth.views import LogoutView
from django.urls import include, path

from tournaments.views import account, clubs, importing
from tournaments.views.desk import (
    by_hand,
    corrections,
    imported,
    jobs,
    paste,
    players,
    printing,
    reasons,
    reports,
    results,
    rounds,
    settings,
    start_list,
    steps,
)
from tournaments.views.public import event, site

PUBLIC = [
    path("", site.front, name="front"),
    path("about/", site.about, name="about"),
    path("clubs/<slug:slug>/", site.club, name="club"),
    path("t/<slug:slug>/", event.overview, name="event"),
    path("t/<slug:slug>/rounds/<int:number>/", event.pairings, name="round"),
    path("t/<slug:slug>/standings/", event.standings, name="standings"),
    path("t/<slug:slug>/crosstable/", event.crosstable, name="crosstable"),
    path("t/<slug:slug>/players/<int:entry_id>/", event.player, name="player"),
]

ACCOUNT = [
    path("setup/<str:token>/", account.set_up, name="setup"),
    path("signup/", account.sign_up, name="signup"),
    path("login/", account.log_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("clubs/", clubs.my_clubs, name="my_clubs"),
    path("clubs/<slug:slug>/new/", clubs.new_tournament, name="new_tournament"),
    path("clubs/<slug:slug>/import/", importing.import_event, name="import_event"),
    path("clubs/<slug:slug>/sample/", clubs.new_sample, name="new_sample"),
]

DESK = [
    path("", steps.desk, name="desk"),
    path("next/", steps.banner, name="desk_next"),
    path("settings/", settings.edit, name="desk_settings"),
    path("settings/lot/", settings.draw_colour, name="desk_draw_colour"),
    path("finish/", rounds.finish_early, name="desk_finish"),
    path("delete/", settings.delete, name="desk_delete"),
    path("players/", players.table, name="desk_players"),
    path("players/add/", players.add, name="desk_add_player"),
    path("players/put-back/", players.put_back, name="desk_put_back_player"),
    path("players/paste/", paste.paste, name="desk_paste"),
    path("players/<int:entry_id>/", players.row, name="desk_player"),
    path("players/<int:entry_id>/edit/", players.edit, name="desk_edit_player"),
    path("players/<int:entry_id>/remove/", players.remove, name="desk_remove_player"),
    path("players/<int:entry_id>/rounds/<int:number>/", players.plan, name="desk_plan_player"),
    path("start-list/", start_list.check, name="desk_start_list"),
    path("start-list/colour/", start_list.set_colour, name="desk_colour"),
    path("rounds/", rounds.archive, name="desk_archive"),
    path("rounds/<int:number>/", results.show, name="desk_round"),
    path("rounds/<int:number>/pair/", jobs.pair, name="desk_pair"),
    path("rounds/<int:number>/publish/", rounds.publish, name="desk_publish"),
    path("rounds/<int:number>/discard/", rounds.discard, name="desk_discard"),
    path("rounds/<int:number>/by-hand/", by_hand.edit, name="desk_by_hand"),
    path("rounds/<int:number>/unpair/", rounds.unpair, name="desk_unpair"),
    path("rounds/<int:number>/log/", reasons.log, name="desk_log"),
    path("rounds/<int:number>/why-not/", reasons.ask_why_not, name="desk_why_not"),
    path("jobs/<int:job_id>/", jobs.watch, name="desk_job"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="desk_cancel"),
    path("rounds/<int:number>/changes/", results.changes, name="desk_changes"),
    path("boards/<int:board_id>/", results.record_result, name="desk_result"),
    path("boards/<int:board_id>/correct/", corrections.correct, name="desk_correct"),
    path("rounds/<int:number>/pack.pdf", printing.pack, name="desk_pack"),
    path("print/", printing.choose, name="desk_print"),
    path("print/<slug:part>.pdf", printing.as_pdf, name="desk_pdf"),
    path("print/<slug:part>/", printing.as_page, name="desk_printout"),
    path("standings/", reports.standings, name="desk_standings"),
    path("report/", reports.report, name="desk_report"),
    path("report/<slug:version>/", reports.download, name="desk_download"),
    path("report/players/<int:entry_id>/", reports.mend_player, name="desk_mend_player"),
    path("tables/<str:filename>", reports.spreadsheet, name="desk_spreadsheet"),
    path("imported/", imported.overview, name="desk_imported"),
    path("imported/<int:number>/", imported.check, name="desk_check_imported"),
]

urlpatterns = [*PUBLIC, *ACCOUNT, path("t/<slug:slug>/desk/", include(DESK))]
