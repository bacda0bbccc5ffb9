"""Each system's order of candidates, as weights of single pairs."""

from collections.abc import Callable
from typing import NamedTuple

from pairing import System
from pairing._matching.graph import members


class Order(NamedTuple):
    """An earlier candidate has a smaller sum of weights. Sums differ by under 2**bits."""

    weight: Callable[[int, int], int]
    bits: int


def _burstein(bracket, solver):
    """Article 4: the opponents' BSNs are the digits of a number to maximise, BSN 1's opponent first."""
    bsn = {vertex: bsn for bsn, vertex in enumerate(members(bracket.players), 1)}
    digit = len(bsn).bit_length()

    def weight(higher, lower):
        return -bsn[lower] << digit * (len(bsn) - bsn[higher])

    return solver(Order(weight, digit * len(bsn)))


def _dutch(bracket, solver):
    """First the MDPs' pairs, then the remainder with those pairs fixed."""
    found = solver(_mdp_order(bracket))
    mdp_pairs = [pair for pair in found if bracket.moved_down >> pair[0] & 1]
    if len(mdp_pairs) == len(found):
        return found
    unused = bracket.candidate(mdp_pairs).floaters
    order = _remainder_order(members(unused & bracket.residents), len(found) - len(mdp_pairs))
    return mdp_pairs + solver(order, fixed=mdp_pairs, floating=unused & bracket.moved_down)


def _mdp_order(bracket):
    """4.4 and 4.2 as weights: which MDPs are paired, then their opponents."""
    place = {vertex: place for place, vertex in enumerate(reversed(members(bracket.moved_down)))}
    bsn = {vertex: bsn for bsn, vertex in enumerate(members(bracket.residents))}
    digit = len(bsn).bit_length()
    opponent_bits = digit * len(place)

    def weight(higher, lower):
        if higher not in place:
            return 0
        return (bsn[lower] << digit * place[higher]) - (1 << opponent_bits + place[higher])

    return Order(weight, opponent_bits + len(place) + 1)


def _remainder_order(remainder, pairs):
    """4.3 and 4.2 as weights: the exchange, then the transposition."""
    in_s1, exchange_bits = _exchange_weights(remainder, pairs)
    bsn = {vertex: bsn for bsn, vertex in enumerate(remainder)}
    digit = len(remainder).bit_length()
    opponent_bits = digit * len(remainder)

    def weight(higher, lower):
        return (in_s1[higher] << opponent_bits) + (bsn[lower] << opponent_bits - digit * (bsn[higher] + 1))

    return Order(weight, exchange_bits + opponent_bits)


def _exchange_weights(remainder, pairs):
    """4.3: each player's weight for being in S1, such that earlier exchanges weigh less; and the bits a sum needs."""
    size = len(remainder)
    sum_bits = (size * size).bit_length()
    weights = {}
    for bsn, vertex in enumerate(remainder):
        enters = bsn >= pairs
        # Last: the highest BSN should leave S1, and then the lowest enter it.
        which = (1 << size) - (1 << size - 1 - bsn) if enters else 1 << size + bsn
        weights[vertex] = ((enters << sum_bits) + bsn << 2 * size + 1) + which
    return weights, size.bit_length() + sum_bits + 2 * size + 2


EARLIEST = {System.DUTCH: _dutch, System.BURSTEIN: _burstein}
