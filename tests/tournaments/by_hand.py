"""Pairing by hand through the services, with players named by their TPNs."""

import json

from tournaments.services.play import hand_pairing
from tournaments.services.play.seating import Seating


class Edit:
    """A desk's open editor. `boards` replaces or (with None) removes boards, and `byes` does so for byes."""

    def __init__(self, event, number, boards=(), byes=()):
        self.event, self.number = event, number
        position = hand_pairing.position(event, number)
        self.replacing = position.digest
        ids = dict(event.entries.values_list("tpn", "pk"))
        moved = {n: pair and (ids[pair[0]], ids[pair[1]]) for n, pair in dict(boards).items()}
        seated = {n: pair for n, pair in {**position.seating.boards, **moved}.items() if pair}
        sitting = {**position.seating.byes, **{ids[tpn]: kind for tpn, kind in dict(byes).items()}}
        taken = Seating(seated, {}).seated
        self.seating = Seating(seated, {pk: kind for pk, kind in sitting.items() if kind and pk not in taken})
        self.review = hand_pairing.review(event, number, self.seating, replacing=self.replacing)

    @property
    def posted(self):
        """What the editor's script sends to have it reviewed."""
        boards = [[number, *pair] for number, pair in self.seating.boards.items()]
        seating = {"boards": boards, "byes": list(self.seating.byes.items())}
        return {"seating": json.dumps(seating), "replacing": self.replacing}

    def save(self, reason="As agreed", by=None):
        seen = {"replacing": self.replacing, "reviewed": self.review.digest}
        return hand_pairing.save(self.event, self.number, self.seating, reason=reason, by=by, **seen)
