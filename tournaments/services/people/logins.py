"""Slows the guessing of passwords, without letting a guesser shut the account's holder out.

A browser that has been logged in to an account draws on an allowance that strangers cannot touch. All others
share the account's, of which one address alone can never use up the whole.
"""

from contextlib import suppress

from tournaments.models import User
from tournaments.services import rates
from tournaments.services.rates import Rate, TooFast

KNOWN_BROWSERS = Rate("login-known", burst=20, seconds=60)
PER_ADDRESS = Rate("login-address", burst=100, seconds=5)  # each attempt costs a hash
PER_GUESSER = Rate("login-guesser", burst=10, seconds=120)
PER_ACCOUNT = Rate("login-account", burst=50, seconds=60)


def attempt(email: str, *, visitor: str, is_known: bool) -> list[tuple[Rate, str]]:
    """Before the password is checked, and alike whether or not the account exists.

    Gives what to hand to `rates.give_back` if the password is right.
    """
    email = User.normalize_username(email)
    if is_known:
        with suppress(TooFast):
            rates.spend((KNOWN_BROWSERS, email))
            return []
    guesses = [(PER_GUESSER, f"{visitor} {email}"), (PER_ACCOUNT, email)]
    rates.spend((PER_ADDRESS, visitor), *guesses)
    return guesses
