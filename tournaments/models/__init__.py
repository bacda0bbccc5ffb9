"""The models and their database constraints. Only `tournaments.services` writes to them."""

from tournaments.models.account import User
from tournaments.models.club import Club, Membership, Role
from tournaments.models.club_player import ClubPlayer
from tournaments.models.congress import Congress
from tournaments.models.entry import Entry, ForbiddenGroup
from tournaments.models.heartbeat import Heartbeat
from tournaments.models.history import HistoryEntry
from tournaments.models.imported_event import ImportedEvent
from tournaments.models.invitation_pdf import InvitationPdf
from tournaments.models.job import PairingJob, SiteJob
from tournaments.models.joining import Application, Invitation, PasswordReset
from tournaments.models.mail import OutgoingMail
from tournaments.models.private_link import PrivateLink
from tournaments.models.prize_overrule import PrizeOverrule
from tournaments.models.rate_bucket import RateBucket
from tournaments.models.rating_list import RatingList, RatingPage
from tournaments.models.rating_report import Answer, RatingReport, Submission
from tournaments.models.registration import PlayerRequest, Registration
from tournaments.models.round import Record, Round
from tournaments.models.site_settings import SiteSettings
from tournaments.models.tournament import Tournament
from tournaments.models.upload import Upload, UploadPiece
from tournaments.size_limits import MAX_ENTRIES, MAX_ROUNDS

__all__ = [
    "MAX_ENTRIES",
    "MAX_ROUNDS",
    "Answer",
    "Application",
    "Club",
    "ClubPlayer",
    "Congress",
    "Entry",
    "ForbiddenGroup",
    "Heartbeat",
    "HistoryEntry",
    "ImportedEvent",
    "Invitation",
    "InvitationPdf",
    "Membership",
    "OutgoingMail",
    "PairingJob",
    "PasswordReset",
    "PlayerRequest",
    "PrivateLink",
    "PrizeOverrule",
    "RateBucket",
    "RatingList",
    "RatingPage",
    "RatingReport",
    "Record",
    "Registration",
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
