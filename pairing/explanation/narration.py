"""A search log in an arbiter's words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pairing.colours import preference
from pairing.event import Colour, System
from pairing.explanation.phrases import (
    BARS,
    COLOUR_STEPS,
    cited,
    consequence,
    counted,
    label,
    listing,
    sentence,
)
from pairing.log import BracketLog, ByeLog, FloaterLog, Impasse, Outcome, PlayerLog, SearchLog
from pairing.points import format_points
from pairing.reasons import Ground

_FLOAT_SIGNS = str.maketrans("du-", "↓↑·")


class Section(NamedTuple):
    """A heading, some sentences and perhaps a table. All of it is plain text."""

    title: str
    sentences: tuple[str, ...]
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def narrate(log: SearchLog) -> list[Section]:
    return list(_Narrator(log).sections())


def log_text(log: SearchLog) -> str:
    """The narration as plain text, with its tables aligned."""
    lines = []
    for title, sentences, header, rows in narrate(log):
        lines += [title, "=" * len(title), *sentences, ""]
        if rows:
            widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
            lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows)]
            lines.append("")
    return "\n".join(lines)


def impasse_summary(log: SearchLog) -> str:
    assert log.impasse
    return " ".join([f"Round {log.round} has no legal pairing.", *_Narrator(log).proof(log.impasse)])


class _Narrator:
    def __init__(self, log: SearchLog) -> None:
        self.log = log
        self.player = {player.tpn: player for player in log.players}
        self.is_dutch = log.system is System.DUTCH

    def sections(self) -> Iterator[Section]:
        log = self.log
        yield Section(f"Round {log.round} of {log.rounds}", tuple(self._overview()))
        if log.impasse:
            yield Section("No legal pairing", (*self.proof(log.impasse), *self._blocks(log.impasse)))
        if log.outcome is Outcome.PAIRED:
            even = ("The number of players is even, so nobody gets the bye.",)
            yield Section("The bye", tuple(self._bye(log.bye)) if log.bye else even)
        yield from map(self._bracket, log.brackets)
        if log.boards:
            yield self._colours()

    def _name(self, tpn: int) -> str:
        return label(tpn, self.player[tpn].name)

    def _names(self, tpns: Iterable[int]) -> str:
        return listing(map(self._name, tpns))

    def _overview(self) -> Iterator[str]:
        log = self.log
        seeding = f"{counted(log.seeding_rounds, 'seeding round')} (Burstein 1.6)"
        if not self.is_dutch:
            yield f"The Burstein system applies: the event is past its {seeding}."
            yield "Within a bracket, players rank by Buchholz (BH), then Sonneborn-Berger (SB), then TPN (1.8)."
        elif log.seeding_rounds:
            yield f"The Dutch system applies: a Burstein event of {log.rounds} rounds begins with {seeding}."
        else:
            yield "The Dutch system applies: the event uses it throughout."
        if self.is_dutch:
            yield "Players rank by score, then TPN (1.2). Buchholz (BH) and Sonneborn-Berger (SB) play no part."
        yield "BH and SB here are the Burstein pairing index (1.7), which can differ from the standings' tie-breaks."
        absent = listing(label(*player) for player in log.sitting_out)
        yield f"Players to pair: {len(log.players):,}." + (f" Sitting out: {absent}." if absent else "")
        if log.limit:
            yield f"{log.limit} No round was made, though a legal one may exist. Try again with higher limits."
        yield f"The search took {_effort(log.nodes, log.seconds)} (engine {log.engine_version})."

    def _bye(self, bye: ByeLog) -> Iterator[str]:
        score = format_points(self.player[bye.tpn].score)
        yield sentence(f"{self._name(bye.tpn)} gets the bye, with a score of {score}")
        if bye.runner_up is None:
            yield "Nobody else both may take it (C2) and leaves a round that can be paired (C4)."
        elif bye.reason:
            yield f"Next in line was {self._name(bye.runner_up)}, but then {consequence(bye.reason)}."
        else:
            yield "No lower score can take it (C5). Among the players on that score, the brackets decide who is left."
        for tpn, reason in bye.passed_over:
            yield sentence(cited(f"{self._name(tpn)} would come first, but {BARS[reason.ground]}", reason))

    def _bracket(self, bracket: BracketLog) -> Section:
        method = (
            "weighted matching"
            if bracket.weighted
            else "walking the rules' order to the first best candidate"
        )
        arrivals = f", including {self._names(bracket.moved_down)} from above" if bracket.moved_down else ""
        is_last = bracket is self.log.brackets[-1]
        sentences = [f"{counted(len(bracket.members), 'player')}{arrivals}."]
        sentences += [self._floater(floater, bracket, is_last) for floater in bracket.floaters]
        if self.log.outcome is Outcome.PAIRED and not bracket.floaters:
            sentences.append("Nobody floats down.")
        sentences.append(f"Solved by {method}: {_effort(bracket.nodes, bracket.seconds)}.")

        fate = dict.fromkeys(
            (floater.tpn for floater in bracket.floaters), "bye" if is_last else "floats down"
        )
        for higher, lower in bracket.pairs:
            fate |= {higher: self._name(lower), lower: self._name(higher)}
        header = (
            "No.",
            "Player",
            "Score",
            "BH",
            "SB",
            "Colours",
            "Prefers",
            *("Floats",) * self.is_dutch,
            "Meets",
        )
        rows = tuple(
            (str(number), *self._facts(self.player[tpn]), fate.get(tpn, ""))
            for number, tpn in enumerate(bracket.members, 1)
        )
        return Section(f"The {format_points(bracket.score)}-point bracket", tuple(sentences), header, rows)

    def _facts(self, player: PlayerLog) -> Iterator[str]:
        yield self._name(player.tpn)
        yield from map(format_points, (player.score, player.buchholz, player.sonneborn_berger))
        yield player.colours.upper()
        yield _preference(player)
        if self.is_dutch:
            yield player.floats[::-1].translate(_FLOAT_SIGNS)  # oldest first, like the colours

    def _floater(self, floater: FloaterLog, bracket: BracketLog, is_last: bool) -> str:
        fate = "is left for the bye" if is_last else "floats down"
        text, reason = f"{self._name(floater.tpn)} {fate}", floater.reason
        if reason is None:
            return sentence(text)
        if len(bracket.members) == 1:
            return sentence(f"{text}, being alone in the bracket")
        if reason.ground is Ground.NO_OPPONENT:
            return sentence(cited(f"{text}, having no legal opponent in the bracket", reason))
        otherwise = f"The best other choice is {self._names(floater.instead)}, but then"
        return f"{sentence(text)} {otherwise if floater.instead else 'Otherwise'} {consequence(reason)}."

    def _colours(self) -> Section:
        rows = tuple(
            (
                str(number),
                *(
                    text
                    for tpn in (white, black)
                    for text in (self._name(tpn), _preference(self.player[tpn]))
                ),
                cited(COLOUR_STEPS[reason.ground], reason),
            )
            for number, (white, black, reason) in enumerate(self.log.boards, 1)
        )
        order = "Boards go by the higher score, then the sum of the scores, then TPN (C.04.2 3.6)."
        return Section(
            "Boards and colours", (order,), ("Board", "White", "Prefers", "Black", "Prefers", "Rule"), rows
        )

    def proof(self, impasse: Impasse) -> Iterator[str]:
        alone = [group[0] for group in impasse.groups if len(group) == 1]
        places = listing([*map(self._name, impasse.opponents), *["the bye"] * impasse.bye_helps])
        if alone and places:
            yield sentence(f"{self._names(alone)} can be paired only with {places}")
        elif alone:
            yield sentence(f"{self._names(alone)} cannot be paired with anyone")
        for group in impasse.groups:
            if len(group) > 1:
                others = f"with one another or {places}" if places else "among themselves"
                yield sentence(f"{self._names(group)} are an odd number, and can be paired only {others}")
        if impasse.bye_stuck:
            yield self._bye_is_stuck(impasse)
        if places:
            needed, available = (
                len(impasse.groups) + impasse.bye_stuck,
                len(impasse.opponents) + impasse.bye_helps,
            )
            yield f"So {needed} partners are needed, and only {available} can be had."

    def _bye_is_stuck(self, impasse: Impasse) -> str:
        if impasse.bye_takers:
            takers = f"{self._names(impasse.bye_takers)}, who are an even number and can otherwise meet only"
            others = f" or {self._names(impasse.opponents)}" if impasse.opponents else ""
            return f"The bye can go only to one of {takers} one another{others}."
        if impasse.opponents:
            return f"Nobody may take the bye (C2), unless it is {self._names(impasse.opponents)}."
        return (
            "The number of players is odd, but all have had the bye or a win's points without playing (C2)."
        )

    def _blocks(self, impasse: Impasse) -> Iterator[str]:
        for tpn, bars in impasse.blocked:
            if clauses := [
                cited(BARS[reason.ground].format(self._names(others)), reason) for reason, others in bars
            ]:
                yield sentence(f"{self._name(tpn)} {', and '.join(clauses)}")
        yield "The rules never relax C1 to C3: the arbiter decides what to do (1.9)."


def _preference(player: PlayerLog) -> str:
    colour, strength = preference(player.colours)
    return f"{'White' if colour is Colour.WHITE else 'Black'}, {strength.name.lower()}" if colour else ""


def _effort(nodes: int, seconds: float) -> str:
    return f"{counted(nodes, 'node')} and " + (
        f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
    )
