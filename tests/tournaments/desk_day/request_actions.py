"""Registrations and requests by private link, and the desk's answers."""

import json
from types import SimpleNamespace

from tests.tournaments.desk_day import pages
from tests.tournaments.desk_day.action import Action
from tests.tournaments.desk_day.player_actions import BIRTH_DATES, FIDE_IDS, has, someone, typed

FAR_OFF = "2090-01-01T00:00"  # a deadline that lets latecomers register


def set_terms(day):
    terms = {
        "registration": day.chance.choice(("automatic", "manual")),
        "capacity": day.chance.choice((None, len(day.facts.entries), len(day.facts.entries) + 1)),
    }
    data = typed(terms) | {"registration_closes": FAR_OFF}
    return Action("desk_registration", (), data, lambda a: has(a.settings, terms))


def register(day):
    person = someone(day.chance)
    last, _comma, first = person["name"].partition(", ")
    data = typed(person) | {"last_name": last, "first_name": first, "email": "player@example.org"}
    action = Action(
        "register", (), data, lambda a: any(has(e, person) for e in a.registrations.values()), True
    )
    return action.on(person=SimpleNamespace(**person))


def ask(day):
    registration = day.registration()
    facts, chance = day.facts, day.chance
    entry, own = (
        facts.entry_of(registration),
        [r for r in facts.waiting() if r.registration_id == registration],
    )
    number = facts.coming + chance.randint(0, 1)
    usual = ["withdraw"] if facts.is_round_robin else ["bye"] * 3
    choices = [*usual, "withdraw", "details", *["take_back"] * bool(own)] if entry else ["withdraw"]
    if entry:
        choices += ["return"] * 6 * bool(entry.withdrawn_from) + ["check_in"] * 4 * (
            entry.id in facts.missing()
        )
        choices += ["play"] * 6 * (facts.plan(entry.id, number) not in ("plays", "withdrawn"))
    do = chance.choice(choices)
    if do == "take_back":
        request = chance.choice(own).id
        return Action(
            "my_entry",
            (registration,),
            {"do": do, "request": request},
            lambda a: request not in a.requests,
            registration=registration,
        )
    wanted = SimpleNamespace(kind=do, round_number=number * (do in ("bye", "play")), bye="", details={})
    data = {"do": do, "round": number}
    if do == "bye":
        wanted.bye = data["kind"] = chance.choice(("half_bye", "half_bye", "zero_bye"))
    elif do == "details":
        wanted.details = chance.choice(
            ({"fide_id": chance.choice(FIDE_IDS[2:])}, {"birth_date": chance.choice(BIRTH_DATES[2:])})
        )
        data |= typed(wanted.details) | {"seen": json.dumps({})}
    action = Action(
        "my_entry",
        (registration,),
        data,
        lambda a: _is_heard(a, registration, wanted),
        registration=registration,
    )
    return action.on(round=number)


def _is_heard(facts, registration, wanted):
    """The request waits for the desk, or needs no answer."""
    if (entry := facts.entry_of(registration)) is None:
        row = facts.registrations[registration]
        return (
            has(row, wanted.details)
            if wanted.details
            else wanted.kind == "withdraw" and row.state == "cancelled"
        )
    return (
        facts.meets(wanted, entry.id)
        or (wanted.kind == "check_in" and not facts.settings.check_in_required)
        or any(
            (r.registration_id, r.kind, r.round_number, r.bye)
            == (registration, wanted.kind, wanted.round_number, wanted.bye)
            and wanted.details.items() <= r.details.items()
            for r in facts.waiting()
        )
    )


def answer(day):
    """One of the queue's buttons: the first of them answers all."""
    if not day.facts.waiting() and not day.facts.offered_places():
        return None
    page = day.get("desk_requests", in_place=True)
    buttons = [value for value in pages.values_of("do", page) if "paid" not in value]
    weights = [
        1 if value.startswith(("decline", "refuse")) else 2 * len(value.split()) ** 2 for value in buttons
    ]
    [do] = day.chance.choices(buttons, weights)
    orders = [(verb, int(number)) for verb, number, *_digest in (order.split(":") for order in do.split())]

    def those(*verbs):
        return [number for verb, number in orders if verb in verbs]

    about = {"granting": those("grant"), "declining": those("decline"), "refusing": those("refuse")}
    action = Action("desk_requests", (), pages.hidden_fields(page) | {"do": do}, is_batch=True)
    action.wish = lambda a, then=day.facts: all(_is_carried_out(then, a, *order, orders) for order in orders)
    return action.on(**about, accepting=those("accept", "same"))


def _is_carried_out(then, facts, verb, number, orders):
    if verb in ("accept", "same"):
        return facts.entry_of(number) is not None
    if verb == "refuse":
        return facts.registrations[number] not in facts.in_line() and facts.entry_of(number) is None
    if verb == "decline":
        return facts.requests[number].is_declined
    request = then.requests[number]
    theirs = [then.requests[pk] for order, pk in orders if order == "grant"]
    has_left = any(r.kind == "withdraw" and r.registration_id == request.registration_id for r in theirs)
    if has_left:
        return number not in {each.id for each in facts.waiting()}
    return number not in facts.requests and facts.meets(request, then.entry_of(request.registration_id).id)


WEIGHTS = {set_terms: 1, register: 6, ask: 16, answer: 12}
