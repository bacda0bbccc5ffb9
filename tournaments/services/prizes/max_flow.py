"""The largest flow through a network, by Dinic's algorithm."""

from collections import defaultdict, deque
from collections.abc import Hashable


class Network:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._room: dict[int, dict[int, int]] = defaultdict(dict)

    def connect(self, start: Hashable, end: Hashable, capacity: int) -> None:
        tail, head = self._number(start), self._number(end)
        self._room[tail][head] = capacity
        self._room[head].setdefault(tail, 0)

    def fill(self, source: Hashable, sink: Hashable) -> set[Hashable]:
        """Add as much flow as fits, and return the nodes that more could still reach. No flow into the sink falls."""
        first, last = self._number(source), self._number(sink)
        while last in (depths := self._depths(first)):
            onward = {
                node: [head for head in self._room[node] if depths.get(head) == depth + 1]
                for node, depth in depths.items()
            }
            self._push(first, last, sum(self._room[first].values()), onward)
        return {name for name, number in self._numbers.items() if number in depths}

    def _number(self, name: Hashable) -> int:
        return self._numbers.setdefault(name, len(self._numbers))

    def _depths(self, source: int) -> dict[int, int]:
        depths, queue = {source: 0}, deque([source])
        while queue:
            for head, room in self._room[node := queue.popleft()].items():
                if room and head not in depths:
                    depths[head] = depths[node] + 1
                    queue.append(head)
        return depths

    def _push(self, node: int, sink: int, most: int, onward: dict[int, list[int]]) -> int:
        """Send up to `most` to the sink, and return how much arrived. Blocked edges are dropped from `onward`."""
        if node == sink:
            return most
        left, heads, room = most, onward[node], self._room[node]
        while left and heads:
            head = heads[-1]
            sent = room[head] and self._push(head, sink, min(left, room[head]), onward)
            room[head] -= sent
            self._room[head][node] += sent
            left -= sent
            if left:
                heads.pop()
        return most - left
