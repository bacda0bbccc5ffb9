"""What the product offers to other programs today, as the lines of promises.txt.

Each line is one fact, so a compatible change only adds lines. What a caller must give is part of the first line of a
function or command, and a new obligation therefore changes that line.
"""

import inspect
import re
from dataclasses import is_dataclass
from enum import Enum
from functools import cached_property
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pairing
import trf_io
from burstein_site import cli, environment
from burstein_site.cli import engine
from pairing._tiebreaks.codes import _KINDS
from tests.site.programs import ROOT

PACKAGES = (pairing, trf_io)
PUBLIC = {name: getattr(package, name) for package in PACKAGES for name in package.__all__}
# The other classes are only returned or raised, so their constructors are not promised.
MADE_BY_CALLERS = (
    *("Board", "Event", "ForbiddenGroup", "Limits", "Player", "Record", "RoundRobin", "Scoring", "Swiss"),
    *("Details", "Header", "Report"),
)


def library():
    for package in PACKAGES:
        for name in package.__all__:
            thing, path = PUBLIC[name], f"{package.__name__}.{name}"
            if inspect.isclass(thing):
                yield from _class(path, thing)
            elif callable(thing):
                yield from _function(path, thing)
            else:
                yield f"{path}: {_spelled(type(thing))}"
    for code, (*_, modifiers) in _KINDS.items():
        yield from (f"tie-break {code}{ending}" for ending in ("", *(f"/{letter}" for letter in modifiers)))


def _is_ours(kind):
    return getattr(kind, "__module__", "").partition(".")[0] in ("pairing", "trf_io")


def _hints(thing):
    return get_type_hints(thing, localns=PUBLIC)


def _spelled(kind):
    """A type, in the same words under every version of Python."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(map(_spelled, arguments))
    if origin is Literal:
        return " | ".join(map(repr, arguments))
    if origin or isinstance(kind, list):
        return f"{origin.__name__ if origin else ''}[{', '.join(map(_spelled, arguments or kind))}]"
    assert not _is_ours(kind) or kind in PUBLIC.values(), f"The private {kind} shows in the public API"
    return {None: "None", NoneType: "None", ...: "..."}.get(kind) or kind.__name__


def _default(value):
    if is_dataclass(value) and value == type(value)():
        return f"{type(value).__name__}()"
    return repr(value.value if isinstance(value, Enum) else value)


def _function(path, function):
    """`f(_, b = 1)` says that `b` may come second, and `f(*, b = 1)` that it must be named."""
    hints = _hints(function)
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required, optional = [], []
    for place, each in enumerate(given):
        typed = f"{each.name}: {_spelled(hints[each.name])}"
        before = "*, " if each.kind is each.KEYWORD_ONLY else "_, " * place
        if each.kind is each.VAR_KEYWORD:
            optional.append(f"**{typed}")
        elif each.default is each.empty:
            required.append(typed if each.kind is not each.KEYWORD_ONLY else before + typed)
        else:
            optional.append(f"{before}{typed} = {_default(each.default)}")
    returns = "" if inspect.isclass(function) else f" -> {_spelled(hints['return'])}"
    yield f"{path}({', '.join(required)}){returns}"
    yield from (f"{path}({each})" for each in optional)


def _class(path, kind):
    is_enum = issubclass(kind, Enum)
    fields = {} if is_enum else _hints(kind)
    yield from (f"{path} extends {base.__name__}" for base in kind.__bases__ if base not in (object, tuple))
    if issubclass(kind, tuple):
        yield f"{path} is a tuple of {len(fields)}"
    if is_enum:
        fields = kind.__members__
        yield from (f"{path}.{name} = {member.value!r}" for name, member in fields.items())
    elif kind.__name__ in MADE_BY_CALLERS:
        yield from _function(path, kind)
    else:
        own = [name for name in inspect.get_annotations(kind) if not name.startswith("_")]
        yield from (f"{path}.{name}: {_spelled(fields[name])}" for name in own)
    for name, member in vars(kind).items():
        if name == "__str__" and _is_ours(member):
            yield f"str({path})"
        elif name.startswith("_") or name in fields:
            continue
        elif isinstance(member, property | cached_property):
            getter = member.fget if isinstance(member, property) else member.func
            yield f"{path}.{name}: {_spelled(_hints(getter)['return'])}"
        else:
            yield from _function(f"{path}.{name}", getattr(kind, name))


def commands():
    for parser in (*(cli.load_command(name)[1] for name in cli.COMMANDS), engine.make_parser()):
        actions = [each for each in parser._actions if each.dest != "help"]
        required = [(each.option_strings or [each.metavar])[0] for each in actions if each.required]
        yield " ".join([parser.prog, *required])
        for each in actions:
            if not each.option_strings and not each.required:
                yield f"{parser.prog}: [{each.metavar}]"
            for flag in each.option_strings:
                values = {None: " VALUE", "?": " [VALUE]"}.get(each.nargs) or " VALUE" * each.nargs
                default = "" if each.default is None or each.default is False else f" = {each.default}"
                yield f"{parser.prog}: {flag}{values}{default}"
                yield from (f"{parser.prog}: {flag} {choice}" for choice in each.choices or ())


def settings():
    yield from environment.NAMES
    composed = set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))
    yield from (f"{name} for docker-compose.yml" for name in sorted(composed - set(environment.NAMES)))


def json_keys(path, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from json_keys(f"{path} {key}", inner)
    elif isinstance(value, list):
        yield from json_keys(f"{path}[]", value[0])
    else:
        yield path
