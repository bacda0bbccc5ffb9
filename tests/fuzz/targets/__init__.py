"""One module for each reader, none of which needs the fuzzer. Each has:

SOURCES                     the reader's files, as patterns. Their coverage guides the fuzzer and is reported
REFUSAL                     the one exception that the reader may raise
prepare()                   fills the empty site with what `read` needs, and gives the seeds
read(data)                  reads the file, and takes a user's next steps with it
vary(data, chance, change)  the file after `change` has had its way with the content, packed as it was
"""

from importlib import import_module
from pathlib import Path
from random import Random
from zlib import crc32

ROOT = Path(__file__).parents[3]
READERS = ("trf", "entries", "ratings", "saves", "backups")


def load(reader):
    return import_module(f"{__name__}.{reader}")


def sources(target):
    return sorted(str(path) for pattern in target.SOURCES for path in ROOT.glob(pattern))


def accepts(target, data):
    """Any exception from here is a finding."""
    try:
        target.read(data)
    except target.REFUSAL as refusal:
        assert str(refusal).encode(), "a refusal gives its reason, in text that a page can hold"
        return False
    return True


def choices_for(data, **options):
    """What the user sets beside the file: mostly nothing. An input stays a plain file, and always runs alike."""
    chance = Random(crc32(data))
    return {name: chance.choice(values) for name, values in options.items() if chance.random() < 0.1}
