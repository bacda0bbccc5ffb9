"""The history's summaries of play-offs, typed values, expulsions and the table of clubs."""

from pairing._internal import wording

PLAY_OFF_SET = wording("history.play-off-set", "Gave the order of the play-off on %(points)s")
PLAY_OFF_REMOVED = wording("history.play-off-removed", "Removed the play-off on %(points)s")
VALUES_TYPED = wording("history.values-typed", "Changed the typed tie-break")
EXPELLED = wording("history.expelled", "Expelled %(name)s")
EXPULSION_TAKEN_BACK = wording(
    "history.expulsion-taken-back", "Took back the expulsion of %(name)s, who plays again"
)
PLACE_GIVEN_BACK = wording(
    "history.place-given-back", "Took back the expulsion of %(name)s, who stays withdrawn"
)
CLUB_TABLE_SET = wording(
    "history.club-table-set", "Set how many players count in the table of clubs: %(players)d"
)
CLUB_TABLE_REMOVED = wording("history.club-table-removed", "Removed the table of clubs")
