"""Every table of every installed app has a decided place in saves and undo, backups, and personal data.

A new model fails here until it has a line in DECISIONS, and the code does what that line says.
"""

from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from tests.tournaments.test_erasure import career, erase, traces  # noqa: F401
from tournaments.services.backups import tables as backup_tables
from tournaments.services.storage.tournament_tables import TABLES, table_of

YES = True  # any other answer is the reason for leaving the table out
ACCOUNTS = "about accounts and clubs, and not about an event or a player"
SITE_WORK = "the installation's own work, which goes on through a restore"
FEDERATION = "the federation's"
REPORTS = "the federation's record: exported, but not erased"
CONTACTS = "contact details and private links stay on this site"
NO_PLAYER = "holds nothing about a player"
DJANGO = ("Django's", "Django fills it as it migrates", NO_PLAYER)

# Whether the table is: (in a save, and undone; in a backup; covered by exporting and erasing a player)
DECISIONS = {
    "tournaments.tournament": (YES, YES, NO_PLAYER),
    "tournaments.entry": (YES, YES, YES),
    "tournaments.round": (YES, YES, YES),
    "tournaments.record": (YES, YES, "exported, and kept under the erased entry for the opponents' sake"),
    "tournaments.forbiddengroup": (YES, YES, YES),
    "tournaments.forbiddengroup_entries": (YES, YES, "holds only ids"),
    "tournaments.prizeoverrule": (YES, YES, YES),
    "tournaments.historyentry": (YES, YES, YES),
    "tournaments.importedevent": (YES, YES, YES),
    "tournaments.congress": ("a section stands alone", YES, NO_PLAYER),
    "tournaments.invitationpdf": ("a save carries it apart, and undo needs only its digest", YES, NO_PLAYER),
    "tournaments.pairingjob": ("this site's queue", YES, YES),
    "tournaments.clubplayer": ("the club's", YES, YES),
    "tournaments.registration": (CONTACTS, YES, YES),
    "tournaments.playerrequest": (CONTACTS, YES, YES),
    "tournaments.privatelink": (CONTACTS, YES, YES),
    "tournaments.outgoingmail": (CONTACTS, "sent by the time of a restore", YES),
    "tournaments.user": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.club": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.membership": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.invitation": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.application": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.passwordreset": (ACCOUNTS, YES, ACCOUNTS),
    "tournaments.ratinglist": (FEDERATION, YES, FEDERATION),
    "tournaments.ratingpage": (FEDERATION, YES, FEDERATION),
    "tournaments.ratingreport": (FEDERATION, YES, REPORTS),
    "tournaments.submission": (FEDERATION, YES, REPORTS),
    "tournaments.answer": (
        FEDERATION,
        YES,
        "the federation's record: listed before an erasure, which leaves it",
    ),
    "tournaments.sitesettings": ("the administrator's", YES, NO_PLAYER),
    "tournaments.sitejob": (SITE_WORK, SITE_WORK, NO_PLAYER),
    "tournaments.upload": (SITE_WORK, SITE_WORK, NO_PLAYER),
    "tournaments.uploadpiece": (SITE_WORK, SITE_WORK, "an administrator's file that waits for its job"),
    "tournaments.heartbeat": (SITE_WORK, SITE_WORK, NO_PLAYER),
    "tournaments.ratebucket": ("the site's", "it soon runs out", NO_PLAYER),
    "sessions.session": (ACCOUNTS, "a restore logs everyone out", ACCOUNTS),
    "admin.logentry": ("Django's", "never written", NO_PLAYER),
    "auth.group": DJANGO,
    "auth.group_permissions": DJANGO,
    "auth.permission": DJANGO,
    "contenttypes.contenttype": DJANGO,
}
SAVED, BACKED_UP, ERASED = ({label for label, row in DECISIONS.items() if row[n] is YES} for n in range(3))


def labels(models):
    return {model._meta.label_lower for model in models}


def test_every_table_is_decided_on_and_saves_and_backups_hold_what_was_decided():
    assert labels(table.model for table in backup_tables.every_table(apps)) == DECISIONS.keys()
    assert labels(table.model for table in TABLES.values()) == SAVED
    assert labels(table.model for table in backup_tables.backed_up_tables(apps)) == BACKED_UP


def test_a_player_is_in_just_the_tables_that_erasure_covers(career, club):  # noqa: F811
    models = apps.get_models(include_auto_created=True)
    named = {column.partition(".")[0] for column in traces()}
    # These two hold no detail of hers, but lead to her.
    named |= {"PrivateLink", "OutgoingMail"}
    assert labels(model for model in models if model.__name__ in named) == ERASED
    erase(club, "akerblom")
    assert traces() == set()


def test_a_backup_knows_each_table_by_every_name_that_it_has_had():
    """If this fails after a model was renamed, add the old name to `RENAMED` in services/backups/tables.py."""
    loader = MigrationLoader(None)
    for migration in (key for key in loader.graph.nodes if key[0] == "tournaments"):
        then = loader.project_state(migration).apps
        assert {table.label for table in backup_tables.every_table(then)} <= DECISIONS.keys(), migration


def test_a_tournaments_tables_keep_their_stored_names_and_follow_those_that_they_link_to():
    order = list(TABLES)
    assert set(order) >= {
        *("tournament", "entry", "round", "record", "historyentry", "importedevent"),
        *("forbiddengroup", "forbiddengroup_entries"),
    }
    for position, table in enumerate(list(TABLES.values())[1:], 1):
        targets = {target.name for target in map(table_of, table.links.values()) if target}
        assert targets <= set(order[:position]), table.name
