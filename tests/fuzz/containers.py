"""Changes inside a zip or a JSON value that leave it well formed, so that the checks behind it are reached."""

import json
from copy import deepcopy
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tests.fuzz.changes import AWKWARD

_NUMBERS = [-1, 0, 99, 100, 9999, 10_000, 2**15, 2**31, 2**62 - 1, 2**63 - 1, 2**63, -(2**63), 10**400]
_OTHERS = [None, True, False, 0.5, -1.0, 1e308, "", "\ud800", [], {}, [[]], [None], {"": None}, {"1": 1}]


def members_of(data):
    """Nothing, unless it is a sound zip of a modest size."""
    try:
        with ZipFile(BytesIO(data)) as packed:
            return {name: packed.open(name).read(100_000) for name in packed.namelist()}
    except Exception:
        return {}


def zipped(members, comment=b""):
    with ZipFile(file := BytesIO(), "w") as packed:
        packed.comment = comment
        for name, content in members.items():
            packed.writestr(ZipInfo(name), content, ZIP_DEFLATED, 1)
    return file.getvalue()


def with_changed_directory(data, chance):
    """A zip's sizes, places, flags and methods are few of its bytes, and follow these marks."""
    marks = [at for at in range(len(data)) if data.startswith((b"PK\1\2", b"PK\3\4", b"PK\5\6"), at)] or [0]
    at = chance.choice([marks[0], marks[-1], chance.choice(marks)]) + chance.randrange(4, 46)
    field = chance.choice([b"\0", b"\1", b"\x08", b"\xff"]) * chance.choice([1, 2, 4])
    return data[:at] + field + data[at + len(field) :]


def with_changed_json(text, chance, change):
    """One value is replaced, dropped or doubled. Text that is not JSON is changed as it stands."""
    try:
        root = [json.loads(text)]
        holder, key = chance.choice(places := list(_places(root)))
        value, luck = holder[key], chance.random()
        if luck < 0.08 and holder is not root:
            del holder[key]
        elif luck < 0.12 and isinstance(holder, list):
            holder.insert(key, value)
        elif luck < 0.25:
            holder[key] = chance.choice(_OTHERS)
        elif luck < 0.4:
            other, its_key = chance.choice(places)
            holder[key] = deepcopy(other[its_key])
        else:
            holder[key] = _of_the_same_kind(value, chance, change)
        return json.dumps(root[0]).encode()
    except (ValueError, RecursionError):
        return change(text)


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def _of_the_same_kind(value, chance, change):
    match value:
        case bool():
            return not value
        case int():
            return chance.choice([value - 1, value + 1, chance.randrange(9), chance.choice(_NUMBERS)])
        case str():
            return change(value.encode(errors="replace")).decode(errors="replace")
    return chance.choice([chance.randrange(9), *map(chance.choice, (_NUMBERS, _OTHERS, AWKWARD))])
