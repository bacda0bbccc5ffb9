"""Each format's rules, behind one interface. Nothing else in the library asks which format an event has.

The one exception is `Event.running_points`: an event cannot import this package, so it asks its format's value.
"""

from functools import cache
from importlib import import_module

from pairing._event import Format, RoundRobin, Swiss
from pairing._formats.interface import FormatRules

# Loaded on first use, so that a command starts without the formats that it does not need.
_MODULES = {Swiss: "swiss", RoundRobin: "round_robin"}


def rules_of(format: Format) -> FormatRules:
    return _rules_in(_MODULES[type(format)])


@cache
def _rules_in(module: str) -> FormatRules:
    rules: FormatRules = import_module(f"{__name__}.{module}").RULES
    return rules
