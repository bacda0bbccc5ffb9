"""The stored rows and the rules that the database itself holds. Only `tournaments.services` writes them."""

from tournaments.limits import MAX_ENTRIES, MAX_ROUNDS
from tournaments.models.account import User
from tournaments.models.allowance import Allowance
from tournaments.models.club import Club, Membership, Role
from tournaments.models.club_player import ClubPlayer
from tournaments.models.entrant import Entrant, PlayerRequest
from tournaments.models.entry import Entry, ForbiddenGroup
from tournaments.models.heartbeat import Heartbeat
from tournaments.models.history import HistoryEntry
from tournaments.models.imported import ImportedEvent
from tournaments.models.job import PairingJob, SiteJob
from tournaments.models.joining import Application, Invitation, PasswordReset
from tournaments.models.link import PrivateLink
from tournaments.models.mail import OutgoingMail
from tournaments.models.rating_list import RatingList, RatingPage
from tournaments.models.report import Answer, RatingReport, Submission
from tournaments.models.round import Record, Round
from tournaments.models.site import SiteSettings
from tournaments.models.tournament import Tournament
from tournaments.models.upload import Upload, UploadPiece

__all__ = [
    "MAX_ENTRIES",
    "MAX_ROUNDS",
    "Allowance",
    "Answer",
    "Application",
    "Club",
    "ClubPlayer",
    "Entrant",
    "Entry",
    "ForbiddenGroup",
    "Heartbeat",
    "HistoryEntry",
    "ImportedEvent",
    "Invitation",
    "Membership",
    "OutgoingMail",
    "PairingJob",
    "PasswordReset",
    "PlayerRequest",
    "PrivateLink",
    "RatingList",
    "RatingPage",
    "RatingReport",
    "Record",
    "Role",
    "Round",
    "SiteJob",
    "SiteSettings",
    "Submission",
    "Tournament",
    "Upload",
    "UploadPiece",
    "User",
]
