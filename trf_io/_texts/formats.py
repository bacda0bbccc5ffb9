"""What is said of a round robin's file."""

from pairing._internal import wording

NOT_THE_TABLE = wording(
    "trf.not_the_table",
    "The file's format is %(text)s, but round %(round)d is not the Berger table's. "
    "The code for these rounds is %(fitting)s.",
)
OTHER_SWAP = wording(
    "trf.other_swap",
    "The file's format is %(text)s, but round %(round)d is that of %(fitting)s, so the file is read as that.",
)
ROUNDS_FROM_FIELD = wording(
    "trf.rounds_from_field",
    "The file gives %(planned)d as the number of rounds, but for its format and field that is %(rounds)d.",
)
SCHEDULE_TOO_LONG = wording(
    "trf.schedule_too_long",
    "For this format and field the number of rounds is %(rounds)d, which is over the limit of %(limit)d.",
)
BYES_AS_RESTS = wording(
    "trf.byes_as_rests",
    "A round robin has no byes. A round without an opponent is read as a rest, which is worth no points.",
)
COMING_BYES = wording(
    "trf.coming_byes", "A round robin has no byes, so those for the rounds to come are left out."
)
PAIRING_RULES = wording(
    "trf.pairing_rules",
    "A round robin has no acceleration and no forbidden pairs, so line %(lines)s is left out.",
    "A round robin has no acceleration and no forbidden pairs, so lines %(lines)s are left out.",
)
MEET_TOO_OFTEN = wording(
    "checklist.meet_too_often",
    "The player meets player %(opponent)d %(count)d time, where the format has %(due)d.",
    "The player meets player %(opponent)d %(count)d times, where the format has %(due)d.",
)
MEET_TOO_SELDOM = wording(
    "checklist.meet_too_seldom",
    "%(count)d pair meets less often than the format has it. The first is players %(first)d and %(second)d.",
    "%(count)d pairs meet less often than the format has it. The first is players %(first)d and %(second)d.",
)
