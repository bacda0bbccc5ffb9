"""One seeded day: it sends each action, and holds the answer against the database."""

import random
from contextlib import contextmanager
from itertools import pairwise

from django.db import transaction
from django.db.models.signals import post_save
from django.test import Client

from tests.tournaments.building import finish_round, publish_schedule, run_job
from tests.tournaments.copied_events import copy_or_build
from tests.tournaments.desk_day import pages, request_actions, rules, schedule_sentences, themes
from tests.tournaments.desk_day.action import Action
from tests.tournaments.desk_day.all_play_all import is_drawn
from tests.tournaments.desk_day.facts import Facts
from tests.tournaments.desk_day.refusals import REFUSALS
from tests.tournaments.desk_day.reports import REPORTS
from tests.tournaments.desk_day.sentences import Oracle
from tests.tournaments.desk_day.statements import NEXT_STEP, OWN_PAGE
from tests.tournaments.stored import loads_back_equal
from tests.tournaments.views.reading import at
from tournaments.exports import trf
from tournaments.models import HistoryEntry
from tournaments.services import history
from tournaments.services.next_step import next_step
from tournaments.services.registration import registrations
from tournaments.services.tournament import settings
from tournaments.views.desk.change_messages import as_sentences
from trf_io import read_trf

ROUNDS = 5
UNDONE_AND_REDONE = 0.15  # the share of changes for which that is proved on the spot
SAVED = 0.3  # the share of days that end with a save, which must load back equal
FEDERATIONS = (
    "SWE",
    "NOR",
    "SWE",
    "FIN",
    "NOR",
    "SWE",
    "DEN",
    "FIN",
    "",
    "ISL",
)  # they fit the restricted draw
ANSWERS = Oracle(REPORTS | schedule_sentences.REPORTS, REFUSALS | schedule_sentences.REFUSALS)
BAR, PLAYERS_PAGE = Oracle(NEXT_STEP | schedule_sentences.NEXT_STEP, {}), Oracle(OWN_PAGE, {})
# The undo of one of these is true if the sentence is, with before and after exchanged.
SIMPLE_ACTIONS = ("entry.check_in", "bye.cancel", "entry.remove", "result.record", "entry.withdraw")


class Day:
    def __init__(self, club, owner, format, seed):
        self.chance = chance = random.Random(seed)
        self.owner, self.desk, self.phone = owner, Client(), Client()
        self.desk.force_login(owner)
        self.format, self.theme = format, themes.THEMES[format][seed % len(themes.THEMES[format])]
        build = self._swiss if format == "swiss" else self._round_robin
        self.event = build(club, chance.randint(*self.theme.players), chance.choice(self.theme.played))
        settings.update(self.event, self.theme.settings, by=owner)
        self.facts, self.first_revision = Facts(self.event), self.event.revision
        self.found_by = {}  # the contents as each action found them, by its revision
        self.opened = {}  # each entrant's private link
        self.left_open, self.story = [], []

    def _swiss(self, club, players, played):
        return copy_or_build(club, self.owner, players, ROUNDS, played, baku=self.chance.random() < 0.3)

    def _round_robin(self, club, players, played):
        field = [
            {"name": f"Player {n:03}", "rating": 2400 - n, "federation": federation}
            for n, federation in enumerate(FEDERATIONS[:players], 1)
        ]
        cycles = self.theme.settings.get("cycles", 1)
        event = copy_or_build(club, self.owner, field, format="round_robin", cycles=cycles)
        if played is not None:
            for round in publish_schedule(event).rounds.all()[:played]:
                finish_round(round)
        event.refresh_from_db()
        return event

    def play(self, steps):
        self.send(request_actions.set_terms(self))
        for _ in range(steps):
            usual = themes.ROUND_ROBIN if self.facts.is_round_robin else themes.BETWEEN_FORMATS
            weights = self.theme.weights(themes.SWISS if self.format == "swiss" else usual)
            if self.left_open and self.chance.random() < 0.2:
                self.story.append("From a page that was left open:")
                self.send(self.left_open.pop(0))
            elif action := self.chance.choices(list(weights), list(weights.values()))[0](self):
                action.then = self.facts
                if action.may_wait and self.chance.random() < self.theme.left_open:
                    self.left_open.append(action)
                else:
                    self.send(action)
        rules.check_slowly(self.event)
        if self.chance.random() < SAVED:
            self._save_and_load()

    def entry(self, is_apt=None, chance=0.85):
        """Mostly one that is apt, if there is one."""
        apt = list(filter(is_apt, self.facts.entries)) if is_apt else []
        return self.chance.choice(apt if apt and self.chance.random() < chance else list(self.facts.entries))

    def registration(self):
        """One of a few, so that one player's requests meet. The desk hands out another link now and then."""
        if not self.facts.registrations or self.chance.random() < 1 / (1 + len(self.facts.registrations)):
            entry = self.entry(lambda e: self.facts.plan(e, self.facts.coming) != "plays", 0.5)
            self.post("desk_registration_detail", entry, data={"do": "renew"})
            self.opened.clear()
            self.facts = Facts(self.event)
        return self.chance.choice(list(self.facts.registrations))

    def records_in_open_pages(self):
        return {getattr(action.about, "record", None) for action in self.left_open}

    def get(self, route, *keys, data=None, in_place=False):
        return self.desk.get(
            at(route, self.event, *keys), data, headers={"HX-Request": "true"} if in_place else {}
        )

    def post(self, route, *keys, data, in_place=False, client=None):
        client = client or self.desk
        response = client.post(
            at(route, self.event, *keys), data, headers={"HX-Request": "true"} if in_place else {}
        )
        client.cookies.pop("messages", None)  # They are read from the request, which spares the next page.
        return response

    def read_next_step(self, number):
        bar = self.get("desk_next", data={"here": at("desk_round", self.event, number)}, in_place=True)
        said = pages.next_step_in(bar)
        self._check(BAR, [said], Action("desk_next"), [self.facts, self.facts])
        return said, bar

    def finish_round(self):
        self.story.append("The round's other results go in")
        finish_round(self.event.rounds.get(number=self.facts.current))
        before, self.facts = self.facts, Facts(self.event)
        self._check_rules(before, self.facts)

    def send(self, action):
        self.story.append(str(action))
        before, client = (
            self.facts,
            self.phone if action.registration or action.route == "register" else self.desk,
        )
        if action.registration:
            self._open_link(action.registration)
        with self._moments(keep=action.is_batch) as moments:
            response = self.post(
                action.route, *action.keys, data=action.data, in_place=action.in_place, client=client
            )
        self.facts = after = Facts(self.event)
        noted = list(self.event.history.filter(revision__gt=before.revision).order_by("revision"))
        action.actions_noted = len(noted)
        if response.status_code == 404:
            assert action.about.entry not in before.entries and after == before
            return
        assert response.status_code in (200, 302, 409), response
        course = [before, *(moments[entry.revision] for entry in noted if action.is_batch), after]
        shown = self._check(ANSWERS, pages.messages_in(response), action, course)
        self._check(ANSWERS, list(map(as_sentences, noted)), action, course)
        if not any(sentence.is_refusal for sentence in shown):
            assert action.wish is None or action.wish(after), "It was neither done nor refused"
        elif len(action.data.get("do", "").split()) <= 1:
            assert after == before, "It was refused, and changed something"
        for registration in (
            after.registrations.keys() - before.registrations.keys() if action.route == "register" else ()
        ):
            action.registration = registration  # The phone has been given its link.
        if action.registration:
            self._read_own_page(action)
        if action.route == "desk_requests" and before.is_round_robin and not is_drawn(action.then):
            assert is_drawn(after) or not is_drawn(before), "It spoilt a draw that its page did not show"
        if action.route == "desk_undo":
            self._check_undo(action, before, after, is_done=bool(noted))
        self._check_change(before, after, noted)
        if action.route == "desk_pair" and noted:
            self._run_the_search(action)

    def _check(self, oracle, texts, action, course):
        """Each sentence is true of some step in the course of the facts. Only a batch has more than one."""
        sentences = [sentence for text in texts for sentence in self._read(oracle, text)]
        for sentence in sentences:
            steps = [(facts, facts) for facts in course] if sentence.is_refusal else list(pairwise(course))
            if action.is_batch and not sentence.is_refusal:
                steps.append((course[0], course[-1]))
            assert any(sentence.holds(*step, action) for step in steps), f"This is not so: {sentence.text}"
        return sentences

    def _read(self, oracle, text):
        self.story.append(f"    {text}")
        return oracle.read(text)

    @contextmanager
    def _moments(self, *, keep):
        """The facts just after each action that the history notes, by its revision."""
        moments = {}

        def note(instance, created, **_signal):
            if keep and created:
                moments[instance.revision] = Facts(self.event)

        post_save.connect(note, HistoryEntry)
        try:
            yield moments
        finally:
            post_save.disconnect(note, HistoryEntry)

    def _open_link(self, registration):
        if registration not in self.opened:
            self.opened[registration] = registrations.link_path(
                registrations.of(self.event).get(pk=registration)
            )
        self.phone.cookies["entrant"] = self.opened[registration].partition("?key=")[2]

    def _read_own_page(self, action):
        page = self.phone.get(at("my_entry", self.event, action.registration))
        self._check(PLAYERS_PAGE, [pages.standing_in(page)], action, [self.facts, self.facts])

    def _run_the_search(self, action):
        before, job = self.facts, run_job(self.event.jobs.last())
        self.facts = Facts(self.event)
        if job.state == "done":
            noted = self.event.history.first()
            self._check(ANSWERS, [noted.summary], action, [before, self.facts])
            self._check_change(before, self.facts, [noted])
        else:
            assert (job.failure, self.facts) == ("no_pairing", before), job.message

    def _check_undo(self, action, before, after, *, is_done):
        target = action.about.target
        assert is_done or not action.about.is_latest, "The latest action can always be undone"
        if not is_done:
            return
        if action.about.is_latest and not action.about.later()[1:] and target.revision in self.found_by:
            assert after.contents == self.found_by[target.revision]
        changes_the_field = before.is_scheduled and target.action in ("entry.add", "entry.substitute")
        if target.action.partition(".")[0] not in ("round", "schedule", "history") and not changes_the_field:
            published = range(1, before.coming)
            pairs = [
                [set(map(frozenset, f.seating(n)[0].values())) for n in published] for f in (before, after)
            ]
            assert pairs[0] == pairs[1] and before.published == after.published
        if (
            target.action == "entry.withdraw" and before.is_scheduled
        ):  # others may have left or returned since
            assert not after.entries[target.data["entry"]].withdrawn_from
        elif target.action in SIMPLE_ACTIONS:
            [sentence] = ANSWERS.read(str(target))
            names = [
                sentence.fields[field] for field in ("name", "white", "black") if field in sentence.fields
            ]
            if all(map(after.named, names)):  # unless the player has been renamed since
                assert sentence.holds(after, before, Action("desk_undo")), "That was not its reverse"

    def _check_change(self, before, after, noted):
        changes = [entry for entry in noted if entry.changes]
        assert changes or after.contents == before.contents, "The history lacks this change"
        self._check_rules(before, after)
        if changes:
            self.event.refresh_from_db()
            assert after.revision == noted[-1].revision
            self.found_by[changes[0].revision] = before.contents
            if self.chance.random() < UNDONE_AND_REDONE:
                rules.check_slowly(self.event)
                self._undo_and_redo(changes, before, after)

    def _check_rules(self, before, after):
        rules.check(after)
        if after.is_round_robin and after.contents != before.contents:
            self.event.refresh_from_db()
            rules.check_slowly(self.event)
            rules.check_numbers_stay(before, after)
            if after.is_scheduled:
                rules.check_standings(self.event, after)

    def _undo_and_redo(self, changes, before, after):
        with self._rolled_back():
            undos = [history.undo(self.event, entry.revision, by=self.owner) for entry in reversed(changes)]
            undone = Facts(self.event)
            assert undone.contents == before.contents
            assert len(undone.waiting()) >= len(before.waiting()), "The undo lost a request"
            for undo in reversed(undos):
                history.undo(self.event, undo.revision, by=self.owner)
            redone = Facts(self.event)
            assert redone.contents == after.contents
            assert [r.id for r in redone.waiting()] == [r.id for r in after.waiting()]

    def _save_and_load(self):
        self.event.refresh_from_db()
        copy, report = loads_back_equal(self.event, self.event.club), trf.export(self.event).content
        assert trf.export(copy).content == report
        assert not read_trf(report).errors
        assert next_step(copy).step == next_step(self.event).step

    @contextmanager
    def _rolled_back(self):
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.event.refresh_from_db()
