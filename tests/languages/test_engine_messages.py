"""All that the engine says comes in the reader's language."""

import json
import re
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from django.test import Client
from django.utils import translation

from pairing import (
    Colour,
    InvalidEvent,
    Limits,
    Record,
    Result,
    SearchFailed,
    System,
    pair,
    why_not,
)
from pairing._internal import (
    Ground,
    Reason,
    Recipe,
    breaches,
    generate,
    message_from_json,
    message_of_answer,
    message_to_json,
    text_of_sections,
    texts_in,
)
from pairing._wording import reason_text, why_not_text
from pairing._wording.names import join_with_and
from tests.pairing.positions import event_of, positions, shuffled
from tests.pairing.test_engine import with_record
from tests.site.programs import ROOT
from tests.tournaments.building import open_round, queue_round, run_job
from tests.tournaments.views.importing import import_event
from tests.tournaments.views.reading import at, words
from tournaments.messages import in_words
from tournaments.models import Tournament
from tournaments.services.imports import round_checks
from tournaments.services.refusals import Refused
from tournaments.services.tournament import tiebreak_order
from tournaments.views.log_sections import log_sections

# The tests' own names of players, and the codes of articles such as C1 and C.04.2.
NAMES_AND_ARTICLES = re.compile(r"Player\d+, Test|Player \d+|\bP\d+|\bC\.?\d+")


def latin(*texts):
    return re.findall("[A-Za-z]+", NAMES_AND_ARTICLES.sub("", " ".join(texts)))


def log_in_words(stored):
    return text_of_sections(log_sections(stored))


def failure_of(event, **options):
    with pytest.raises((SearchFailed, InvalidEvent)) as failure:
        pair(event, **options)
    return failure.value


@pytest.fixture
def in_pseudo(pseudo_language):
    with translation.override(pseudo_language):
        yield


@pytest.mark.usefixtures("in_pseudo")
@pytest.mark.parametrize("system", System)
def test_logs_answers_impasses_and_breaches_are_translated(system):
    impasses, grounds, random = 0, set(), Random(0)
    for seed in range(25):
        for event in positions(seed, system, (3, 10), by_hand=0.5 * (seed % 2)):
            if seed % 5 == 0:
                event = replace(event, players=tuple(replace(player, name="") for player in event.players))
            try:
                found = pair(event, explain=True)
            except SearchFailed as failure:
                impasses += 1
                assert latin(in_words(failure.args[0]), log_in_words(failure.log.to_json())) == []
                continue
            answer = why_not(event, *random.sample(sorted(event.by_tpn), 2))
            grounds.add(answer._reason.ground)
            broken = breaches(event, shuffled(found, random).boards, random.sample(sorted(event.by_tpn), 2))
            said = [message_of_answer(answer), *(breach.message for breach in broken)]
            assert latin(log_in_words(found.log.to_json()), *map(in_words, said)) == []
    assert impasses and len(grounds) > 8


@pytest.mark.usefixtures("in_pseudo")
@pytest.mark.parametrize("limits", [Limits(nodes=100), Limits(seconds=0)])
def test_a_limit_is_translated_and_its_json_stays_english(limits):
    failure = failure_of(generate(Recipe(41, 9), seed=1, played=5), limits=limits)
    stored = json.loads(json.dumps(failure.log.to_json()))
    assert stored["limit"] == str(failure) and stored["limit"].startswith("The search passed its ")
    assert in_words(failure.args[0]) in log_in_words(stored)
    assert latin(log_in_words(stored)) == []

    del stored["passed_limit"]  # as 0.1.0 stored it
    assert stored["limit"] in log_in_words(stored)


@pytest.mark.usefixtures("in_pseudo")
def test_the_rounds_logs_of_the_first_release_are_translated():
    record = (ROOT / "tests/kept/versions/0.1.0/record.json").read_text(encoding="utf-8")
    decoder = json.JSONDecoder()
    logs = [decoder.raw_decode(record, found.end())[0] for found in re.finditer('"log": (?={)', record)]
    assert len(logs) > 5
    for log in logs:
        names = [player["name"] for player in log["players"]] + [name for _tpn, name in log["sitting_out"]]
        assert set(latin(log_in_words(log), *names)) == set(latin(*names)) or log["limit"]


@pytest.mark.usefixtures("in_pseudo")
def test_every_ground_has_its_sentence():
    def reasons(grounds):
        return [Reason(ground, "article 4", (Decimal(1),), (Decimal(2), Decimal(3))) for ground in grounds]

    colour_steps = [*reason_text._COLOUR_STEPS, Ground.INITIAL_COLOUR]
    worded = {*reason_text._WORSE, *reason_text._BARS, *why_not_text._RULED_OUT, *colour_steps}
    assert set(Ground) - worded == {Ground.NO_OPPONENT}  # the log says so, and gives the bars
    for reason in reasons(reason_text._WORSE):
        for said in (reason, reason._replace(actual=())):
            assert latin(*(in_words(reason_text.consequence(said, each)) for each in (*System, None))) == []


@pytest.mark.usefixtures("in_pseudo")
def test_each_contradiction_of_an_event_is_translated():
    nameless = event_of(2, "1*2")
    events = [
        event_of(10_000),
        event_of(4, rounds=100),
        event_of(4, rounds=0),
        event_of(4, "1>3 4<2", rounds=1),
        replace(event_of(2), players=event_of(2).players * 2),
        replace(event_of(1), players=(replace(event_of(1).players[0], tpn=0),)),
        replace(nameless, players=tuple(replace(player, name="") for player in nameless.players)),
        with_record(Record(Result.WIN)),
        with_record(Record(Result.WIN, 9, Colour.WHITE)),
        with_record(Record(Result.WIN, 2, Colour.WHITE)),
        with_record(Record(Result.WIN, 3, Colour.BLACK)),
        with_record(Record(Result.ZERO_BYE, 3)),
        with_record(Record(Result.FORFEIT_WIN, 3)),
    ]
    errors = [failure_of(event).args[0] for event in events]
    assert len({error.code for error in errors}) == len(events)
    assert latin(*map(in_words, errors)) == []


@pytest.mark.usefixtures("in_pseudo")
@pytest.mark.parametrize("code", ["XY", "BH/R", "WIN/C1"])
def test_an_unknown_tiebreak_is_refused_in_the_readers_language(code):
    with pytest.raises(Refused) as refusal:
        tiebreak_order._checked(Tournament(), [code])
    assert code in str(refusal.value) and not re.search("[a-z]", str(refusal.value))


def test_a_stored_impasse_has_each_name_as_a_value_of_its_own():
    summary = message_from_json(message_to_json(failure_of(event_of(2, "1>2")).args[0]))
    assert summary == "Round 2 has no legal pairing. P1 (1) and P2 (2) cannot be paired with anyone."
    assert {"P1", "P2"} <= set(texts_in(summary))


def test_a_long_list_of_names_is_shortened():
    assert join_with_and("ABCDEFGHIJKL").endswith("J, K and L")
    assert join_with_and("ABCDEFGHIJKLM").endswith("J, K and 2 others")
    assert join_with_and(["A", "B", "C, D"]) == "A; B and C, D"


def browser(language, user=None):
    client = Client(headers={"Accept-Language": language})
    if user:
        client.force_login(user)
    return client


def parts(response, css_class):
    """The words of each of the page's sections and paragraphs that have this class."""
    found = re.findall(
        rf'<(section|p) class="[^"]*\b{css_class}\b[^"]*">(.*?)</\1>', response.text, re.DOTALL
    )
    assert found
    return [words(markup.replace("<", " <")) for _tag, markup in found]


def test_a_rounds_explanations_come_in_each_visitors_language(make_event, owner, pseudo_language):
    event = make_event(players=7, rounds=5, played=2)
    open_round(event)
    english, visitor, desk = browser("en"), browser(pseudo_language), browser(pseudo_language, owner)
    for address in (at("round_log", event, 1), at("round_log", event, 3)):
        assert "Boards and colours" in english.get(address).text  # and the page is now in the cache
        assert latin(*parts(visitor.get(address), "log-section")) == []
        assert "Boards and colours" in english.get(address).text
    download = at("round_log_text", event, 3)
    assert latin(english.get(download).text) and not latin(visitor.get(download).text)

    assert latin(*parts(visitor.get(at("why_bye", event, 1)), "reasons")) == []  # it cites article 4
    for board in (1, 2, 3):
        assert latin(*parts(visitor.get(at("why", event, 3, board)), "tight")) == []
    assert latin(*parts(desk.get(at("desk_log", event, 3)), "log-section")) == []
    for second in range(2, 8):
        assert latin(words(desk.get(at("desk_why_not", event, 3), {"first": 1, "second": second}))) == []


@pytest.mark.parametrize("limits", [{}, {"nodes": 1}])
def test_a_failed_search_is_explained_in_the_arbiters_language(make_event, owner, pseudo_language, limits):
    event = make_event(players=8 if limits else 2, rounds=3, played=1)
    job = run_job(queue_round(event, **limits))
    page = browser(pseudo_language, owner).get(at("desk_job", event, job.pk))
    assert latin(*parts(page, "log-section"), *parts(page, "notice")) == []


def test_a_check_that_is_stopped_says_why_in_the_arbiters_language(
    make_event, club, owner, pseudo_language, monkeypatch
):
    desk = browser("en", owner)
    copy = import_event(desk, club, desk.get(at("desk_download", make_event(played=1), "trf26")).content)
    monkeypatch.setattr(round_checks, "CHECK_LIMITS", Limits(nodes=1))
    verdict = browser(pseudo_language, owner).get(at("desk_check_imported", copy, 1))
    assert "(1)" in words(verdict) and latin(words(verdict)) == []
