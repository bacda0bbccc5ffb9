"""What each released version left behind: a database, a backup, saves, and a record of what they hold."""

from pathlib import Path

FOLDER = Path(__file__).with_name("versions")
DATABASE, BACKUP, RECORD = "burstein.sqlite3", "site.backup", "record.json"

# Of the invented site, and the same in every version.
SECRET_KEY = "the secret key of the kept site, which guards nothing at all"
ADMINISTRATOR, PASSWORD = "admin@example.org", "rook takes pawn 42"
HASHER, ITERATIONS = "django.contrib.auth.hashers.PBKDF2PasswordHasher", 1000
