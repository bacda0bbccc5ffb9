"""Registers players through the services."""

from tournaments.services.registration import admission, entrants


def open_form(tournament, registration="automatic", **terms):
    admission.set_terms(tournament, {"registration": registration, **terms}, by=None)
    return tournament


def register(tournament, name, email="", language="en", **details):
    return admission.register(tournament, {"name": name, **details}, {"email": email, "language": language})


def standings(tournament):
    return {entrant.name: entrants.standing(entrant) for entrant in entrants.of(tournament)}


def entrant_of(tournament, tpn):
    return entrants.for_entry(tournament.entries.get(tpn=tpn))
