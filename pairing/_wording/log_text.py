"""Writes a search log as sections of messages, and as plain text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pairing._colour_preference import preference
from pairing._event import Colour, System
from pairing._messages import Message, grouped, listed
from pairing._points import format_points
from pairing._reasons import Ground
from pairing._search_log import Bar, BracketLog, ByeLog, FloaterLog, Impasse, Outcome, PlayerLog, SearchLog
from pairing._wording import log_wordings as words
from pairing._wording.error_text import limit_text
from pairing._wording.impasse_text import proof
from pairing._wording.names import join_with_and, name_with_tpn
from pairing._wording.reason_text import bar_text, colour_rule_text, consequence, passed_over_text

_PLAYER_HEADINGS: tuple[str, ...] = (
    words.PLAYER_HEADING(),
    words.SCORE_HEADING(),
    words.BUCHHOLZ_HEADING(),
    words.SONNEBORN_BERGER_HEADING(),
    words.COLOURS_HEADING(),
    words.PREFERS_HEADING(),
)
_BOARD_HEADINGS = (
    words.BOARD_HEADING(),
    words.WHITE_HEADING(),
    words.PREFERS_HEADING(),
    words.BLACK_HEADING(),
    words.PREFERS_HEADING(),
    words.RULE_HEADING(),
)
_FLOAT_SIGNS = str.maketrans("du-", "↓↑·")


@dataclass(frozen=True)
class Log:
    """What a search did and why. `str()` gives it as text for an arbiter."""

    _search: SearchLog | None = field(repr=False)
    _without_search: str = field(default="", repr=False)  # where a round that needed none came from

    def __str__(self) -> str:
        return log_text(self._search) if self._search else self._without_search

    def to_json(self) -> dict[str, Any]:
        """The log as plain dictionaries, lists, strings and numbers."""
        return self._search.to_json() if self._search else {"text": self._without_search}


def failed_search(log: Log) -> SearchLog | None:
    """The search behind a `Log`, if it found that no round is legal."""
    search = log._search  # noqa: SLF001
    return search if search and search.impasse else None


def search_log_of(log: Log) -> SearchLog:
    """The data behind a `Log`. Its structure is not part of the public API."""
    search = log._search  # noqa: SLF001
    assert search, "This round needed no search."
    return search


class Section(NamedTuple):
    """A heading, some sentences and perhaps a table. Each text is a message, unless it has only figures and signs."""

    title: str
    sentences: tuple[str, ...]
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def sections_of_log(log: SearchLog) -> list[Section]:
    """The log as sections of text."""
    return list(_LogWriter(log).sections())


def log_text(log: SearchLog) -> str:
    """The log as plain English text."""
    return text_of_sections(sections_of_log(log))


def text_of_sections(sections: Iterable[Section]) -> str:
    """The sections as plain text, with their tables aligned."""
    lines = []
    for title, sentences, header, rows in sections:
        lines += [title, "=" * len(title), *sentences, ""]
        if rows:
            widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
            lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows)]
            lines.append("")
    return "\n".join(lines)


class _LogWriter:
    def __init__(self, log: SearchLog) -> None:
        self.log = log
        self.player = {player.tpn: player for player in log.players}
        self.name = {player.tpn: name_with_tpn(player.tpn, player.name) for player in log.players}
        self.is_dutch = log.system is System.DUTCH

    def sections(self) -> Iterator[Section]:
        log = self.log
        yield Section(words.ROUND(round=log.round, rounds=log.rounds), tuple(self._overview()))
        if log.impasse:
            yield self._impasse(log.impasse)
        if log.outcome is Outcome.PAIRED:
            yield self._bye(log.bye)
        yield from map(self._bracket, log.brackets)
        if log.boards:
            yield self._colours()

    def _names(self, tpns: Iterable[int]) -> str:
        return join_with_and(self.name[tpn] for tpn in tpns)

    def _overview(self) -> Iterator[str]:
        log = self.log
        if self.is_dutch:
            yield (
                words.DUTCH_SEEDS(count=log.seeding_rounds)
                if log.seeding_rounds
                else words.DUTCH_THROUGHOUT()
            )
            yield words.DUTCH_RANKING()
        else:
            yield words.BURSTEIN_APPLIES(count=log.seeding_rounds)
            yield words.BURSTEIN_RANKING()
            yield words.BURSTEIN_INDEX()
        if log.is_accelerated:
            yield words.ACCELERATED()
        yield words.TO_PAIR(number=grouped(len(log.players)))
        if log.sitting_out:
            yield words.SITTING_OUT(names=join_with_and(name_with_tpn(*player) for player in log.sitting_out))
        if log.limit:
            yield listed(
                (limit_text(log.passed_limit) if log.passed_limit else log.limit, words.TRY_AGAIN()), " "
            )
        yield words.SEARCH_TOOK(count=grouped(log.nodes), time=_time(log.seconds), version=log.engine_version)

    def _impasse(self, impasse: Impasse) -> Section:
        blocked = (listed(self._bars(tpn, bars), " ") for tpn, bars in impasse.blocked if bars)
        return Section(words.IMPASSE(), (*proof(impasse, self._names), *blocked, words.ARBITER_DECIDES()))

    def _bye(self, bye: ByeLog | None) -> Section:
        if bye is None:
            return Section(words.BYE(), (words.NO_BYE(),))
        sentences = tuple(self._reasons_for_bye(bye))
        if self.is_dutch:
            return Section(words.BYE(), sentences)
        # A Burstein bye is in no bracket, so its receiver's figures are shown here.
        rows = tuple(tuple(self._player_cells(self.player[tpn])) for tpn in (bye.tpn, bye.runner_up) if tpn)
        return Section(words.BYE(), sentences, _PLAYER_HEADINGS, rows)

    def _reasons_for_bye(self, bye: ByeLog) -> Iterator[str]:
        yield words.GETS_BYE(name=self.name[bye.tpn], score=format_points(self.player[bye.tpn].score))
        if bye.runner_up is None:
            yield words.ONLY_TAKER()
        elif bye.reason is None:
            yield words.BRACKETS_DECIDE()
        else:
            suppose = words.SUPPOSE_ANYONE_ELSE if self.is_dutch else words.SUPPOSE_NEXT_IN_LINE
            yield listed((suppose(name=self.name[bye.runner_up]), consequence(bye.reason)), " ")
        for tpn, reason in bye.passed_over:
            yield passed_over_text(self.name[tpn], reason)

    def _bracket(self, bracket: BracketLog) -> Section:
        is_last = bracket is self.log.brackets[-1]
        members = words.MEMBERS_WITH_ARRIVALS if bracket.moved_down else words.MEMBERS
        sentences = [members(count=grouped(len(bracket.members)), names=self._names(bracket.moved_down))]
        sentences += self._floaters(bracket.floaters, is_last)
        if self.log.outcome is Outcome.PAIRED and not bracket.floaters:
            sentences.append(words.NO_FLOATERS())
        searched = words.SEARCHED_BY_WEIGHTS if bracket.weighted else words.SEARCHED_IN_ORDER
        sentences.append(searched(count=grouped(bracket.nodes), time=_time(bracket.seconds)))

        unpaired = words.BYE_CELL() if is_last else words.FLOATS_DOWN_CELL()
        outcome_by_tpn: dict[int, str] = {floater.tpn: unpaired for floater in bracket.floaters}
        for higher, lower in bracket.pairs:
            outcome_by_tpn |= {higher: self.name[lower], lower: self.name[higher]}
        headings = _PLAYER_HEADINGS + (words.FLOATS_HEADING(),) * self.is_dutch
        rows = tuple(
            (str(number), *self._player_cells(self.player[tpn]), outcome_by_tpn.get(tpn, ""))
            for number, tpn in enumerate(bracket.members, 1)
        )
        title = words.BRACKET(score=format_points(bracket.score))
        return Section(
            title, tuple(sentences), (words.NUMBER_HEADING(), *headings, words.MEETS_HEADING()), rows
        )

    def _player_cells(self, player: PlayerLog) -> Iterator[str]:
        score = [player.score - player.virtual_points, *filter(None, [player.virtual_points])]
        yield self.name[player.tpn]
        yield " + ".join(map(format_points, score))
        yield from (f"{index.normalize():f}" for index in (player.buchholz, player.sonneborn_berger))
        yield _colour_letters(player.colours)
        yield _preference(player.colours)
        if self.is_dutch:
            yield player.floats[::-1].translate(_FLOAT_SIGNS)  # oldest first, like the colours

    def _floaters(self, floaters: tuple[FloaterLog, ...], is_last: bool) -> Iterator[Message]:
        unexplained = tuple(floater.tpn for floater in floaters if floater.reason is None)
        are_several = self.log.explained and len(unexplained) > 1
        for floater in floaters:
            if floater.reason or not are_several:
                yield listed(self._floater(floater, is_last), " ")
        if are_several:
            yield words.SEVERAL_UNEXPLAINED(names=self._names(unexplained))

    def _floater(self, floater: FloaterLog, is_last: bool) -> Iterator[Message]:
        tpn, reason, instead, bars = floater
        yield (words.LEFT_FOR_BYE if is_last else words.FLOATS_DOWN)(name=self.name[tpn])
        if reason is None:
            if self.log.explained:
                yield words.NO_TIME()
        elif bars:
            yield words.NO_LEGAL_OPPONENT()
            yield from self._bars(tpn, bars)
        elif reason.ground is Ground.NO_OPPONENT:
            yield words.ALONE()
        else:
            suppose = words.SUPPOSE_SEVERAL_INSTEAD if len(instead) > 1 else words.SUPPOSE_ONE_INSTEAD
            yield suppose(names=self._names(instead)) if instead else words.SUPPOSE_PAIRED()
            yield consequence(reason)

    def _bars(self, tpn: int, bars: tuple[Bar, ...]) -> Iterator[Message]:
        return (bar_text(self.name[tpn], self._names(others), rule) for rule, others in bars)

    def _colours(self) -> Section:
        def side(tpn: int) -> tuple[str, str]:
            return self.name[tpn], _preference(self.player[tpn].colours)

        rules = {
            reason: colour_rule_text(reason) for reason in {board.colour_reason for board in self.log.boards}
        }
        sentences = [words.BOARD_ORDER()]
        if any(reason.ground is Ground.INITIAL_COLOUR for reason in rules):
            sentences.append(
                listed((words.INITIAL_COLOUR[self.log.initial_colour](), words.LOT_NUMBER()), " ")
            )
        rows = tuple(
            (str(number), *side(white), *side(black), rules[reason])
            for number, (white, black, reason) in enumerate(self.log.boards, 1)
        )
        return Section(words.BOARDS(), tuple(sentences), _BOARD_HEADINGS, rows)


@lru_cache(maxsize=1024)
def _colour_letters(colours: str) -> Message:
    return listed((words.COLOUR_LETTERS[Colour(letter)]() for letter in colours), " ")


@lru_cache(maxsize=1024)
def _preference(colours: str) -> str:
    return words.PREFERENCES[preference(colours)]() if colours else ""


def _time(seconds: float) -> Message:
    if seconds >= 1:
        return words.SECONDS(number=f"{seconds:.2f}")
    return words.MILLISECONDS(number=f"{seconds * 1000:.1f}")
