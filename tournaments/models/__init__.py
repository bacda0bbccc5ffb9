"""The stored rows and the rules that the database itself holds. Only `tournaments.services` writes them."""

from tournaments.limits import MAX_ENTRIES, MAX_ROUNDS
from tournaments.models.account import SetupLink, User
from tournaments.models.club import Club, Membership, Role
from tournaments.models.club_player import ClubPlayer
from tournaments.models.entrant import Entrant, PlayerRequest
from tournaments.models.entry import Entry, ForbiddenGroup
from tournaments.models.history import HistoryEntry
from tournaments.models.imported import ImportedEvent
from tournaments.models.job import PairingJob, SiteJob
from tournaments.models.mail import Allowance, OutgoingMail, PrivateLink
from tournaments.models.report import Answer, RatingReport, Submission
from tournaments.models.round import Record, Round
from tournaments.models.tournament import Tournament
from tournaments.models.upload import Upload, UploadPiece

__all__ = [
    "MAX_ENTRIES",
    "MAX_ROUNDS",
    "Allowance",
    "Answer",
    "Club",
    "ClubPlayer",
    "Entrant",
    "Entry",
    "ForbiddenGroup",
    "HistoryEntry",
    "ImportedEvent",
    "Membership",
    "OutgoingMail",
    "PairingJob",
    "PlayerRequest",
    "PrivateLink",
    "RatingReport",
    "Record",
    "Role",
    "Round",
    "SetupLink",
    "SiteJob",
    "Submission",
    "Tournament",
    "Upload",
    "UploadPiece",
    "User",
]
