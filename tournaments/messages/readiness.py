"""Why a round cannot be paired yet. A pairing job stores it if the tournament changed while the job waited."""

from pairing._internal import wording

ALL_PAIRED = wording("readiness.all_paired", "The last round has already been paired.")
NOT_DUE = wording("readiness.not_due", "Round %(round)d cannot be paired now. The next step is: %(step)s.")

# The steps

ADD_PLAYERS = wording("step.add_players", "Add players")
CHECK_START_LIST = wording("step.check_start_list", "Check the start list")
PAIR = wording("step.pair", "Pair round %(round)d")
DRAW = wording("step.draw", "Draw the numbers")
PUBLISH_SCHEDULE = wording("step.publish_schedule", "Publish the schedule")
ENTER_RESULTS = wording("step.enter_results", "Enter the results of round %(round)d")
ENTER_POSTPONED = wording("step.enter_postponed", "Enter the postponed result of round %(round)d")
DOWNLOAD_REPORT = wording("step.download_report", "Download the rating report")

# What blocks a step

NO_INITIAL_COLOUR = wording("readiness.no_initial_colour", "Choose the initial colour, or draw it by lot.")
ONE_PLAYER_LEFT = wording(
    "readiness.one_player_left",
    "Only one player is left for round %(round)d. "
    "Pairing needs two players who have not withdrawn, taken a bye or failed to check in.",
)
NOBODY_LEFT = wording(
    "readiness.nobody_left",
    "Nobody is left for round %(round)d. "
    "Pairing needs two players who have not withdrawn, taken a bye or failed to check in.",
)
