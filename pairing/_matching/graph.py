"""Graphs and sets of vertices as the bits of integers, so that one operation handles a whole scoregroup."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress, count
from typing import TypeVar

Graph = list[int]  # each vertex's neighbours
Pair = tuple[int, int]  # the lower vertex first
Key = TypeVar("Key")

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


def bits(vertices: Iterable[int]) -> int:
    mask = 0
    for vertex in vertices:
        mask |= 1 << vertex
    return mask


def members(mask: int) -> list[int]:
    """The vertices in ascending order."""
    if 8 * mask.bit_count() > mask.bit_length() + 30:  # then one pass over the digits is quicker
        return list(compress(count(), f"{mask:b}".encode().translate(_DIGIT_VALUES)[::-1]))
    found = []
    while mask:
        vertex = mask.bit_length() - 1
        found.append(vertex)
        mask ^= 1 << vertex
    found.reverse()
    return found


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    return mask.bit_length() - 1


def grouped(vertices: int, key: Callable[[int], Key]) -> dict[Key, int]:
    """The vertices in sets, by their key."""
    groups: dict[Key, int] = defaultdict(int)
    for vertex in members(vertices):
        groups[key(vertex)] |= 1 << vertex
    return groups


def neighbours(graph: Graph, vertices: int) -> int:
    found = 0
    for vertex in members(vertices):
        found |= graph[vertex]
    return found


def with_neighbours(graph: Graph, vertex: int, adjacent: int) -> Graph:
    """A copy in which `vertex` has exactly these neighbours."""
    graph = graph.copy()
    for other in members(graph[vertex] ^ adjacent):
        graph[other] ^= 1 << vertex
    graph[vertex] = adjacent
    return graph


def without_edges_between(graph: Graph, first: int, second: int) -> Graph:
    """A copy with no edge between the two sets, which may be one and the same. `second` may be a complement."""
    graph, reached, kept = graph.copy(), 0, ~second
    for vertex in members(first):
        reached |= graph[vertex]
        graph[vertex] &= kept
    kept = ~first
    for vertex in members(reached & second):
        graph[vertex] &= kept
    return graph


def with_new_vertices(graph: Graph, additions: Iterable[int]) -> Graph:
    """A copy with one new vertex for each set of neighbours."""
    first, graph = len(graph), [*graph, *additions]
    for adjacent, added in grouped((1 << len(graph)) - (1 << first), graph.__getitem__).items():
        for vertex in members(adjacent):
            graph[vertex] |= added
    return graph


def merge(graph: Graph, vertices: int, into: int) -> None:
    """Give one of these vertices the edges by which any of them leaves the set. The graph is changed in place."""
    gained, bit = neighbours(graph, vertices) & ~vertices & ~graph[into], 1 << into
    graph[into] |= gained
    for vertex in members(gained):
        graph[vertex] |= bit
