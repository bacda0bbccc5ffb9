"""What a day is mostly about. Most faults lie between two features, which an even mix seldom brings together."""

from dataclasses import dataclass, field

from tests.tournaments.desk_day import player_actions as players
from tests.tournaments.desk_day import request_actions as requests
from tests.tournaments.desk_day import round_actions as rounds
from tests.tournaments.desk_day import schedule_actions as schedule

SWISS = players.WEIGHTS | requests.WEIGHTS | rounds.WEIGHTS
ROUND_ROBIN = schedule.WEIGHTS | {
    players.add: 3,
    players.edit: 3,
    players.remove: 2,
    players.check_in: 2,
    players.check_in_everyone: 1,
    players.fix_a_table: 5,
    requests.set_terms: 1,
    requests.register: 3,
    requests.ask: 6,
    requests.answer: 8,
    rounds.correct_a_result: 4,
    rounds.undo: 12,
    rounds.restore: 2,
}
# A round robin that was made a Swiss may be changed back.
BETWEEN_FORMATS = SWISS | {schedule.change_the_format: 8}
STRESS = 5


@dataclass(frozen=True)
class Theme:
    stressed: tuple = ()
    settings: dict = field(default_factory=dict)
    played: tuple = (0, 0, 1, 2)  # rounds, as the day begins; None for a round robin that is not drawn
    left_open: float = 0.15  # the share of pages that are sent only after other desks have acted
    players: tuple = (6, 9)  # at least and at most

    def weights(self, usual):
        return {
            action: weight * (STRESS if action in self.stressed else 1) for action, weight in usual.items()
        }


SWISS_THEMES = (
    Theme(),
    Theme((players.fix_a_table, rounds.change_by_hand)),
    Theme((players.plan, players.set_policy, rounds.change_by_hand), {"bye_limit": 1, "last_bye_round": 3}),
    Theme(
        (players.check_in, players.check_in_everyone, players.plan),
        {"check_in_required": True},
        left_open=0.3,
    ),
    Theme((requests.ask, requests.answer), {"bye_limit": 2}, left_open=0.4),
    Theme((requests.ask, rounds.take_the_next_step), {"check_in_required": True}, left_open=0.4),
    Theme((requests.register, requests.answer, requests.set_terms, players.add, players.edit), left_open=0.3),
    Theme(
        (rounds.enter_a_result, rounds.end_or_resume, players.decide_on_a_no_show),
        played=(2, 3),
        left_open=0.4,
    ),
    Theme((rounds.undo, players.plan, players.fix_a_table, players.add)),
)
RESULTS = (schedule.enter_on_a_rounds_page, schedule.enter_on_the_square_table, rounds.correct_a_result)
ROUND_ROBIN_THEMES = (
    Theme(
        (schedule.draw, schedule.take_the_schedule_back, players.add, players.remove),
        played=(None,),
        left_open=0.3,
        players=(9, 10),
    ),
    Theme((schedule.withdraw_or_bring_back, rounds.undo), played=(0, 1, 2), players=(4, 6)),
    Theme(RESULTS, {"cycles": 2}, played=(0, 2, 4), left_open=0.4, players=(3, 4)),
    Theme((schedule.change_by_hand, schedule.withdraw_or_bring_back, players.fix_a_table), players=(4, 7)),
    Theme((schedule.substitute, requests.register, rounds.undo), played=(None, 0, 0, 1), players=(3, 7)),
    Theme((requests.ask, requests.answer), {"check_in_required": True}, (None, 0, 2), 0.4, (4, 6)),
    Theme(
        (
            schedule.change_the_format,
            schedule.change_a_setting,
            schedule.take_the_schedule_back,
            rounds.restore,
        ),
        played=(None,),
        left_open=0.3,
        players=(4, 7),
    ),
)
THEMES = {"swiss": SWISS_THEMES, "round_robin": ROUND_ROBIN_THEMES}
