"""What the history says about the invitation."""

from pairing._internal import wording

PDF_ADDED = wording("history.pdf-added", "Added the invitation’s PDF")
PDF_REPLACED = wording("history.pdf-replaced", "Replaced the invitation’s PDF")
PDF_REMOVED = wording("history.pdf-removed", "Removed the invitation’s PDF")
