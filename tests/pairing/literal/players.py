"""The definitions of article 1, read off one player's records."""

from functools import cached_property

from pairing import Record, Result

MILD, STRONG, ABSOLUTE = 1, 2, 3
PLAYED = (Result.WIN, Result.DRAW, Result.LOSS, Result.POSTPONED)


def other(colour):
    return "b" if colour == "w" else "w"


class Competitor:
    def __init__(self, event, player, everyone):
        self.event, self.player, self.everyone = event, player, everyone
        self.tpn = player.tpn
        self.round = event.rounds_paired + 1
        self.records = [player.record(number) or Record(Result.ZERO_BYE) for number in range(1, self.round)]
        self.games = [record for record in self.records if record.result in PLAYED]
        self.unplayed = [record for record in self.records if record.result not in PLAYED]
        self.colours = [str(game.colour) for game in self.games]
        self.difference = self.colours.count("w") - self.colours.count("b")
        self.points = sum(map(self.worth, self.records))
        self.score = self.score_before(self.round)
        self.takes_part = player.record(self.round) is None
        self.wants, self.strength = self._preference()

    def __repr__(self):
        return str(self.tpn)

    def worth(self, record):
        return getattr(self.event.scoring, record.result.value)

    def score_before(self, number):
        return sum(map(self.worth, self.records[: number - 1])) + self.player.virtual(number)

    def _preference(self):
        if self.difference >= 2:
            return "b", ABSOLUTE
        if self.difference <= -2:
            return "w", ABSOLUTE
        if len(self.colours) >= 2 and self.colours[-1] == self.colours[-2]:
            return other(self.colours[-1]), ABSOLUTE
        if self.difference:
            return "b" if self.difference == 1 else "w", STRONG
        return (other(self.colours[-1]), MILD) if self.colours else (None, 0)

    def floated(self, rounds_ago):
        number = self.round - rounds_ago
        if number < 1:
            return None
        record = self.records[number - 1]
        if record.result in PLAYED:
            lead = self.score_before(number) - self.everyone[record.opponent].score_before(number)
            return "down" if lead > 0 else "up" if lead < 0 else None
        if record.result is Result.ALLOCATED_BYE or self.worth(record) > self.event.scoring.loss:
            return "down"
        return None

    @cached_property
    def may_take_bye(self):
        return not any(
            record.result is Result.ALLOCATED_BYE
            or (record.result is not Result.HALF_BYE and self.worth(record) >= self.event.scoring.win)
            for record in self.unplayed
        )

    @property
    def is_topscorer(self):
        return self.round == self.event.rounds and self.score > (self.round - 1) * self.event.scoring.win / 2

    @property
    def has_arrived(self):
        return self.takes_part or any(r.opponent or r.result is Result.ALLOCATED_BYE for r in self.records)

    @property
    def number(self):
        return sum(each.has_arrived for each in self.everyone.values() if each.tpn <= self.tpn)

    @property
    def points_for_opponents(self):
        records, draws = list(self.records), 0
        while records and records[-1].result is Result.ZERO_BYE:
            records.pop()
            draws += 1
        return sum(map(self.worth, records)) + draws * self.event.scoring.draw

    def _opposition(self, record):
        return self.everyone[record.opponent].points_for_opponents if record.result in PLAYED else self.points

    @cached_property
    def buchholz(self):
        return sum(map(self._opposition, self.records))

    @cached_property
    def sonneborn_berger(self):
        return sum(self.worth(record) * self._opposition(record) for record in self.records)
