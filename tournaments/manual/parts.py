"""The part of the manual that explains each page of the site.

A part is a page of the manual and, after `#`, the anchor of one of its English headings.
"""

from tournaments.manual import documents

ROUTES_BY_PART = {
    "first-tournament#create-an-account": ("setup", "signup"),
    "first-tournament#start-the-tournament": ("my_clubs", "club_tournaments", "new_tournament"),
    "first-tournament#enter-the-players": ("desk_players",),
    "first-tournament#check-the-start-list": ("desk_start_list",),
    "first-tournament#pair-a-round": ("desk_pair", "desk_job"),
    "first-tournament#see-the-standings": ("desk_standings",),
    "arbiter#before-round-1": ("desk_settings", "desk_check_in"),
    "arbiter#each-round": ("desk_round", "desk_rounds"),
    "arbiter#one-round-a-week": ("desk_byes", "desk_missed_round", "desk_bye_policy"),
    "prizes#the-prize-fund": ("desk_prize_fund", "desk_arrange_prizes", "desk_prize_sharing"),
    "prizes#how-prizes-are-shared": ("desk_prizes",),
    "prizes#overruling-a-prize": ("desk_overrule_prize",),
    "prizes#the-prize-giving": ("congress_prizes",),
    "arbiter#the-rating-report": ("desk_report", "desk_fix_player", "desk_missing_details"),
    "arbiter#mishaps": (
        "desk_by_hand",
        "desk_correct",
        "desk_finish",
        "desk_fixed_tables",
        "desk_forbid_club",
        "desk_forbidden",
        "desk_unpair",
    ),
    "arbiter#paper": ("desk_print",),
    "round-robin#the-draw": ("desk_draw", "desk_take_back_schedule"),
    "round-robin#withdrawals-and-substitutes": ("desk_withdrawal", "desk_substitute"),
    "round-robin#results": ("desk_square",),
    "congress#the-players": ("congress_players",),
    "congress#one-list-for-all-sections": ("congress_paste", "congress_groups"),
    "congress#moving-a-player": ("congress_move", "congress_move_waiting"),
    "congress#checking-in": ("congress_check_in",),
    "congress#tables": ("congress_tables",),
    "congress#the-overview": ("congress_desk", "congress_start"),
    "congress#results-by-table": ("congress_results",),
    "congress#making-a-congress": ("new_congress", "gather_congress"),
    "congress#sections": ("congress_sections", "congress_edit_section", "congress_take_out"),
    "congress#shared-settings": ("congress_settings",),
    "congress#saving-copying-and-deleting": ("congress_delete",),
    "invitation#the-invitation": ("desk_invitation",),
    "invitation#round-dates-and-times": ("desk_fill_round_dates",),
    "congress#what-visitors-see": ("congress_poster",),
    "registration": ("desk_registration",),
    "registration#the-private-link": ("desk_registration_detail",),
    "registration#requests": ("desk_requests",),
    "invitation#entry-fees": ("desk_fees", "desk_fee_prices", "desk_fee_amounts", "congress_fees"),
    "invitation#messages-to-entrants": ("desk_announcements", "congress_announcements"),
    "saves": ("desk_history",),
    "saves#restore-points": ("desk_restore", "desk_delete", "deleted_tournaments"),
    "saves#the-save-file": ("load_save",),
    "files#a-whole-event": ("import_event", "desk_imported", "desk_check_imported"),
    "files#a-list-of-players": ("desk_paste",),
    "clubs": ("club_settings",),
    "clubs#roles": ("club_person", "leave_club"),
    "clubs#invitations": ("club_people", "join"),
    "clubs#passwords": ("account", "forgotten_password", "reset_password"),
    "players#keeping-the-list": ("club_players", "club_player", "club_player_new", "club_players_paste"),
    "players#picking-entries": ("desk_pick",),
    "players#duplicates": ("club_duplicates", "club_merge"),
    "players#exporting-and-erasing-personal-data": ("club_personal_data", "club_erase"),
    "ratings#refresh-ratings": ("desk_refresh_ratings",),
    "federation#the-inbox": ("federation", "federation_event"),
    "federation#answering": ("federation_report",),
    "federation#for-a-club": ("club_reports", "club_report"),
    "rules": ("desk_log", "desk_why_not"),
    "prizes#play-offs-typed-values-and-lots": ("desk_play_off", "desk_typed_values"),
    "prizes#expulsion": ("desk_expulsions",),
    "prizes#the-table-of-clubs": ("desk_club_table", "congress_club_table"),
    "tiebreaks": ("desk_tiebreaks",),
}
PARTS = {route: part for part, routes in ROUTES_BY_PART.items() for route in routes}


def address_for(route: str) -> str | None:
    """The address of the route's part, if it has one."""
    if route not in PARTS:
        return None
    name, _, anchor = PARTS[route].partition("#")
    return documents.address(name, anchor)
