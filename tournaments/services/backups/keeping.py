"""Takes in an uploaded backup, and sets the schedule."""

import shutil
from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from tournaments.models.site import SiteSettings
from tournaments.services.backups import folder, restoring
from tournaments.services.cleaning import clean
from tournaments.services.refusals import Refused


def take_in(file: IO[bytes]) -> Path:
    restoring.verify(file)
    file.seek(0)
    try:
        with folder.writing(path := folder.new_path(folder.Origin.UPLOADED)) as copy:
            shutil.copyfileobj(file, copy)
    except OSError as error:
        about = {"folder": folder.location(), "fault": error.strerror}
        raise Refused(_("The backup could not be stored in %(folder)s: %(fault)s.") % about, "file") from None
    return path


def set_schedule(every_hours: str, kept: str) -> None:
    typed = {"backup_every_hours": every_hours, "backups_kept": kept}
    SiteSettings.objects.update_or_create(id=1, defaults=clean(SiteSettings, typed, list(typed)))
