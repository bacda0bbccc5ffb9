"""A tournament's rows at one moment, and plain questions about them."""

import json
import re
from types import SimpleNamespace

from django.db import connection

# Plain SQL, since the rows are read after every action and the ORM takes ten times as long.
ROWS = {
    "Tournament": "tournament WHERE id = %s",
    "Entry": "entry WHERE tournament_id = %s",
    "Round": "round WHERE tournament_id = %s",
    "Record": "record WHERE tournament_id = %s",
    "ForbiddenGroup": "forbiddengroup WHERE tournament_id = %s",
    "members": "forbiddengroup_entries WHERE entry_id IN (SELECT id FROM tournaments_entry WHERE tournament_id = %s)",
    "Registration": "registration WHERE tournament_id = %s",
    "Request": "playerrequest WHERE NOT is_closed AND registration_id IN "
    "(SELECT id FROM tournaments_registration WHERE tournament_id = %s)",
}
JSON_COLUMNS = ("details", "hand_edits", "lapsed_byes", "entry_ids", "log")
BYES = {"Half-point bye": "half_bye", "Zero-point bye": "zero_bye", "Full-point bye": "full_bye"}
BOOKED = tuple(BYES.values())
WITH_POINTS = ("half_bye", "full_bye")
OPEN = ("playing", "postponed")
SIGNS = {"win": "1", "draw": "½", "loss": "0", "forfeit_win": "+", "forfeit_loss": "−"}


def are_one_person(one, other):
    """As the manual says: one FIDE ID, or else one name and nothing that tells them apart."""
    if one.fide_id and other.fide_id:
        return one.fide_id == other.fide_id
    if one.birth_date and other.birth_date and one.birth_date != other.birth_date:
        return False
    return words_of(one.name) == words_of(other.name)


def words_of(name):
    return sorted(re.findall(r"\w+", name.lower()))


def label_of(white, black, *, rated=True):
    """A board's result, from each side's."""
    if white in OPEN:
        return "No result" if white == "playing" else "Postponed"
    return f"{SIGNS[white]}{'/' if 'forfeit' in white else '-'}{SIGNS[black]}{'' if rated else ' unrated'}"


def _read(source, event):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM tournaments_{source} ORDER BY id", [event.pk])
        names = [column[0] for column in cursor.description]
        rows = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    return [row | {name: json.loads(row[name]) for name in JSON_COLUMNS if row.get(name)} for row in rows]


def _by(key, rows):
    return {row[key]: SimpleNamespace(**row) for row in rows}


class Facts:
    """Entries, entrants and requests are named by their ids."""

    def __init__(self, event):
        rows = {table: _read(source, event) for table, source in ROWS.items()}
        self.registrations, self.requests = (
            _by("id", rows.pop("Registration")),
            _by("id", rows.pop("Request")),
        )
        self.revision = rows["Tournament"][0].pop("revision")
        del rows["Tournament"][0]["part_revisions"]
        self.contents = rows  # what undo takes back, which registrations are no part of
        self.settings = SimpleNamespace(**rows["Tournament"][0])
        self.entries, self.rounds = _by("id", rows["Entry"]), _by("number", rows["Round"])
        self.groups = _by("id", rows["ForbiddenGroup"])
        self.records = {(r["entry_id"], r["round_number"]): SimpleNamespace(**r) for r in rows["Record"]}
        self.published = sum(round.state != "draft" for round in self.rounds.values())
        self.coming = self.published + 1
        self.draft = self.rounds.get(self.coming)
        self.last_round = self.settings.final_round or self.settings.planned_rounds
        self.is_round_robin = self.settings.format == "round_robin"
        self.is_scheduled = self.is_round_robin and bool(self.rounds)
        in_play = {r.round_number for r in self.records.values() if r.result == "playing"} - {self.coming}
        self.current = min(in_play, default=0)  # the first published round with a game in play

    def __eq__(self, other):
        return (self.contents, self.registrations, self.requests) == (
            other.contents,
            other.registrations,
            other.requests,
        )

    __hash__ = None

    def named(self, name):
        return [entry.id for entry in self.entries.values() if entry.name == name]

    def held(self, entry, number):
        return getattr(self.records.get((entry, number)), "result", None)

    def is_paired(self, entry, number):
        return self.held(entry, number) not in (None, *BOOKED)

    def is_out(self, entry, number):
        return (self.entries[entry].withdrawn_from or number + 1) <= number

    def plan(self, entry, number):
        if self.held(entry, number) in BOOKED:
            return self.held(entry, number)
        return "withdrawn" if self.is_out(entry, number) else "plays"

    def expected(self):
        """Who has neither a bye nor a withdrawal in the coming round."""
        return {entry for entry in self.entries if self.plan(entry, self.coming) == "plays"}

    def missing(self):
        return {
            e for e in self.expected() if self.settings.check_in_required and not self.entries[e].checked_in
        }

    def due(self):
        return self.expected() - self.missing()

    def byes_with_points(self, entry, *, besides):
        rounds = range(self.entries[entry].first_round, self.settings.planned_rounds + 1)
        return [n for n in rounds if n != besides and self.held(entry, n) in WITH_POINTS]

    def policy_allows(self, entry, number, kind):
        limit, last = self.settings.bye_limit, self.settings.last_bye_round
        if kind not in WITH_POINTS or number < self.entries[entry].first_round:
            return True
        is_in_time = last is None or number <= last
        return is_in_time and (limit is None or len(self.byes_with_points(entry, besides=number)) < limit)

    def games(self, number):
        """White's record and Black's, by board."""
        whites = [r for r in self.records.values() if r.round_number == number and r.colour == "w"]
        return {
            r.board: (r, self.records[r.opponent_id, number]) for r in sorted(whites, key=lambda r: r.board)
        }

    def game(self, record):
        """The game whose White has this record's id."""
        found = (game for number in self.rounds for game in self.games(number).values())
        return next((game for game in found if game[0].id == record), None)

    def result(self, number, board):
        white, black = self.games(number)[board]
        label, day = label_of(white.result, black.result, rated=white.rated), white.postponed_until
        return f"{label} until {day.day} {day:%b %Y}" if day else label

    def across(self, seat):
        """The opponent's record."""
        return self.records[seat.opponent_id, seat.round_number]

    def movable(self, entry):
        """The player's seats that a fixed table moves: in a draft or a schedule, and not yet played."""
        seats = (r for r in self.records.values() if r.entry_id == entry and r.result == "playing")
        return [seat for seat in seats if self.is_scheduled or seat.round_number == self.coming]

    def sits_at_a_fixed_table(self, entry):
        """If the player has one, each movable game is there, unless the opponent's fixed table comes first."""
        table = self.entries[entry].fixed_table
        seats = self.movable(entry) if table else []
        return all(seat.board in (table, self.entries[seat.opponent_id].fixed_table) for seat in seats)

    def as_reported(self, number, board):
        """The game as the rating report has it."""
        seats = sorted(self.games(number)[board], key=lambda r: r.rating_colour or r.colour, reverse=True)
        result = label_of(*(r.rating_result or r.result for r in seats), rated=seats[0].rated)
        return f"{self.entries[seats[0].entry_id].name} {result} {self.entries[seats[1].entry_id].name}"

    def seating(self, number):
        """Each board's White and Black, and each bye."""
        boards = {n: (white.entry_id, black.entry_id) for n, (white, black) in self.games(number).items()}
        others = (r for r in self.records.values() if r.round_number == number and not r.opponent_id)
        return boards, {r.entry_id: r.result for r in others}

    def in_play(self, number):
        return [board for board in self.games(number) if self.result(number, board) == "No result"]

    def kept_apart(self):
        """The groups that are still in force, each with its members."""
        return {
            group: {row["entry_id"] for row in self.contents["members"] if row["forbiddengroup_id"] == group}
            for group in self.groups
            if self.groups[group].last_round > self.published
        }

    def entry_of(self, registration):
        return self.entries.get(self.registrations[registration].entry_id)

    def waiting(self):
        return [r for r in self.requests.values() if not r.is_declined and self.entry_of(r.registration_id)]

    def in_line(self, *states):
        return [e for e in self.registrations.values() if e.state in (states or ("pending", "waiting"))]

    def offered_places(self):
        """The registrations that the desk is asked about."""
        taken = sum(not self.is_out(entry, self.coming) for entry in self.entries) + len(
            self.in_line("pending")
        )
        free = max(0, (self.settings.capacity or 1000) - taken)
        return self.in_line("pending") + self.in_line("waiting")[:free]

    def asked_for(self, request):
        """A request, as the site should name it."""
        bye = next((label for label, kind in BYES.items() if kind == request.bye), "")
        return {
            "bye": f"{bye} in round {request.round_number}",
            "play": f"Play round {request.round_number} after all",
            "withdraw": "Withdrawal",
            "return": "Return to the tournament",
            "check_in": "Check-in",
            "details": "New details",
        }[request.kind]

    def with_name(self, request):
        return f"{self.entry_of(request.registration_id).name}: {self.asked_for(request)}"

    def meets(self, request, entry):
        """Whether the entry is as the request would have it."""
        if entry not in self.entries:
            return request.kind == "withdraw"
        row = self.entries[entry]
        return {
            "bye": self.held(entry, request.round_number) == request.bye,
            "play": self.plan(entry, request.round_number) == "plays",
            "withdraw": self.is_out(entry, self.coming),
            "return": row.withdrawn_from is None,
            "check_in": row.checked_in,
            "details": all(getattr(row, name) == value for name, value in request.details.items()),
        }[request.kind]
