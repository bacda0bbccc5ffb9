"""Decides which typed reasons an erasure removes.

A reason, such as an illness, may be about a player without naming them, and it may be in any language. So it is
removed whole if its action concerned the person, or if it names them.
"""

from functools import cached_property

from pairing._internal import Message, texts_in, with_texts_replaced
from tournaments.messages import erased
from tournaments.models import HistoryEntry
from tournaments.models.hand_edit import HandEdit
from tournaments.services.personal_data.history_mentions import PersonHistory
from tournaments.services.personal_data.redaction import Meaning


class TypedReasons:
    """The reasons in one tournament, as an erasure of one person leaves them."""

    def __init__(self, history: PersonHistory) -> None:
        self._history = history

    def of_action(self, action: HistoryEntry) -> str:
        if action.action == "prizes.overrule":
            return self.of_overrule(action.reason)
        is_theirs = self._is_theirs(action) or (
            action.action == "round.edit" and action.reason in self._of_edits
        )
        return _removed(action.reason) if is_theirs else action.reason

    def of_hand_edit(self, edit: HandEdit) -> str:
        return _removed(edit.reason) if edit.reason in self._of_edits else edit.reason

    def of_overrule(self, reason: str) -> str:
        return _removed(reason) if reason in self._of_overrules else reason

    def without_old_sentences(self, summary: str) -> str:
        """The summary, with a neutral message for each sentence of version 0.1.0 that may hold one of the reasons."""

        def replaced(text: str) -> str:
            for sentence, neutral in self._old_sentences.items():
                if text == sentence:
                    return neutral
                text = text.replace(sentence, neutral)  # an old undo quotes it
            return text

        return with_texts_replaced(summary, replaced) if self._old_sentences else summary

    def has_old_sentence(self, action: HistoryEntry) -> bool:
        return action.summary in self._old_sentences

    @cached_property
    def _old_sentences(self) -> dict[str, Message]:
        """They are replaced whole, since nothing marks where the reason is in them. The longest come first."""
        found = {
            action.summary: neutral(round=action.data.get("round", 0))
            for action in self._history.actions
            if (neutral := erased.OLD_SENTENCES.get(action.action))
            and action.summary
            and not isinstance(action.summary, Message)
            and action.data.get("reason") != ""
            and (self._is_theirs(action) or self._ends_in_removed_reason(action))
        }
        return dict(sorted(found.items(), key=lambda item: -len(item[0])))

    @cached_property
    def _of_edits(self) -> set[str]:
        """The reasons to remove from hand edits. Only its text joins an edit to its action once a save is loaded."""
        history = self._history
        reasons = {a.reason for a in history.actions if a.action == "round.edit" and self._is_theirs(a)}
        for edit in history.hand_edits:
            action, meaning = history.action_of(edit), history.meaning_in_hand_edit(edit)
            if (action and history.concerns_them(action)) or self._names_them(
                meaning, edit.reason, *edit.changes
            ):
                reasons.add(edit.reason)
        return reasons

    @cached_property
    def _of_overrules(self) -> set[str]:
        """The reasons to remove from overruled prizes. Each is also the reason of the action that gave it."""
        return {
            a.reason for a in self._history.actions if a.action == "prizes.overrule" and self._is_theirs(a)
        }

    def _ends_in_removed_reason(self, action: HistoryEntry) -> bool:
        """An old sentence has only a hand edit's first changes, so it may lack the name but still have the reason."""
        return action.action == "round.edit" and any(
            action.summary.endswith(f": {reason}") for reason in self._of_edits
        )

    def _is_theirs(self, action: HistoryEntry) -> bool:
        if not action.reason and action.action not in erased.OLD_SENTENCES:
            return False
        meaning = self._history.meaning_in_action(action)
        return self._history.concerns_them(action) or self._names_them(meaning, action.reason, action.summary)

    def _names_them(self, meaning: Meaning, *texts: str) -> bool:
        redaction = self._history.redaction
        return any(redaction.is_named_in(text, meaning) for text in texts_in(texts))


def _removed(reason: str) -> str:
    """A reason that the program gave is a message, and says nothing about anyone."""
    return erased.REASON() if reason and not isinstance(reason, Message) else reason
