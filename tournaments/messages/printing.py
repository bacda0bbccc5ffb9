"""Why a printout cannot be made. It is built in the event's language, but the refusal is read in the user's."""

from pairing._internal import wording

NO_PRIZES = wording("print.no_prizes", "Choose the prizes.")
NO_PLAYERS = wording("print.no_players", "There are no players yet.")
NO_ROUND = wording("print.no_round", "No round has been paired yet.")
NO_STANDINGS = wording("print.no_standings", "There are no standings until every result of round 1 is in.")
NO_RESULT = wording("print.no_result", "There are no standings until a game has its result.")
NO_SCHEDULE = wording("print.no_schedule", "The schedule has not been published yet.")
NO_GAMES = wording("print.no_games", "This round has no game to be played.")
