"""What a round robin's schedule breaks, once it has been changed by hand or read from a file."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from pairing._event import Event, Player
from pairing._messages import Message
from pairing._wording import breach_text
from pairing._wording.names import display_name


def meetings(event: Event) -> Counter[tuple[int, int]]:
    """How often each pair is scheduled, forfeits included. The lower TPN comes first."""
    return Counter(
        (player.tpn, record.opponent)
        for player in event.players
        for record in player.records
        if record and record.opponent and player.tpn < record.opponent
    )


def schedule_breaches(event: Event, cycles: int) -> list[Message]:
    """The pairs of a whole schedule that do not meet once in each cycle, and the runs of one colour."""
    return [*_wrong_counts(event, cycles), *(run for player in event.players for run in _colour_runs(player))]


def _wrong_counts(event: Event, cycles: int) -> Iterator[Message]:
    counts = meetings(event)
    for pair in combinations(sorted(event.by_tpn), 2):
        if (count := counts[pair[0], pair[1]]) != cycles:
            first, second = (display_name(event.by_tpn[tpn]) for tpn in pair)
            if count:
                yield breach_text.WRONG_MEETINGS(first=first, second=second, count=count, due=cycles)
            else:
                yield breach_text.NEVER_MEET(first=first, second=second)


def _colour_runs(player: Player) -> Iterator[Message]:
    """A rest does not end a run."""
    colours = [(n, record.colour) for n, record in enumerate(player.records, 1) if record and record.colour]
    for (first, colour), (_, second), (last, third) in zip(colours, colours[1:], colours[2:], strict=False):
        if colour is second is third:
            yield breach_text.RUN_IN_SCHEDULE[colour](name=display_name(player), first=first, last=last)
