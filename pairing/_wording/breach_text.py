"""The sentences for the rules that a round paired by hand breaks. The site stores them, so their codes must stay."""

from pairing._event import Colour
from pairing._messages import wording

MET = wording("breach.met", "%(first)s and %(second)s have already met, in round %(round)d (%(article)s).")
POSTPONED = wording(
    "breach.postponed", "%(first)s and %(second)s have a postponed game from round %(round)d (%(article)s)."
)
FORBIDDEN = wording(
    "breach.forbidden", "%(first)s and %(second)s may not meet in this round (forbidden pair, as C1)."
)
BOTH_DUE = {
    Colour.WHITE: wording(
        "breach.both_white", "%(first)s and %(second)s must both have White (%(article)s)."
    ),
    Colour.BLACK: wording(
        "breach.both_black", "%(first)s and %(second)s must both have Black (%(article)s)."
    ),
}
DUE_WHITE = wording("breach.due_white", "%(name)s is due White against %(opponent)s (%(article)s).")
COLOUR_SURPLUS = {
    Colour.WHITE: wording(
        "breach.more_white",
        "%(name)s has %(count)d more game with White than with Black (%(article)s).",
        "%(name)s has %(count)d more games with White than with Black (%(article)s).",
    ),
    Colour.BLACK: wording(
        "breach.more_black",
        "%(name)s has %(count)d more game with Black than with White (%(article)s).",
        "%(name)s has %(count)d more games with Black than with White (%(article)s).",
    ),
}
THIRD_RUNNING = {
    Colour.WHITE: wording("breach.third_white", "%(name)s has White three times running (%(article)s)."),
    Colour.BLACK: wording("breach.third_black", "%(name)s has Black three times running (%(article)s)."),
}
SECOND_BYE = wording(
    "breach.second_bye", "%(name)s has already had the bye, or a win without playing (%(article)s)."
)
SEVERAL_BYES = wording(
    "breach.several_byes",
    "%(count)d player gets the pairing-allocated bye, which is for one (%(article)s).",
    "%(count)d players get the pairing-allocated bye, which is for one (%(article)s).",
)
LEFT_OUT = wording("breach.left_out", "%(name)s is left with no opponent and no bye (%(article)s).")
SITS_OUT = wording("breach.sits_out", "%(name)s was to sit this round out (%(article)s).")

# In a round robin's schedule

NEVER_MEET = wording("breach.never_meet", "%(first)s and %(second)s do not meet at all.")
WRONG_MEETINGS = wording(
    "breach.wrong_meetings",
    "%(first)s and %(second)s have %(count)d game with each other, instead of %(due)d.",
    "%(first)s and %(second)s have %(count)d games with each other, instead of %(due)d.",
)
RUN_IN_SCHEDULE = {
    Colour.WHITE: wording(
        "breach.white_run", "%(name)s has White three times running, in rounds %(first)d to %(last)d."
    ),
    Colour.BLACK: wording(
        "breach.black_run", "%(name)s has Black three times running, in rounds %(first)d to %(last)d."
    ),
}
