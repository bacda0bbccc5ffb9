"""Both systems once more, word for word from the rules: every candidate is listed, in order, and the best is taken.

This shares nothing with the engine but the event's data classes. It is far too slow for more than a dozen players.
"""

from pairing import System
from tests.pairing.literal.burstein import Burstein
from tests.pairing.literal.dutch import Dutch


def rule_book(event):
    coming = event.rounds_paired + 1
    seeding = event.system is System.DUTCH or coming <= min(event.rounds // 2, 4)
    return Dutch(event) if seeding else Burstein(event)
