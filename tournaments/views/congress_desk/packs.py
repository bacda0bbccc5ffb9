"""One PDF with the pack of every section's round in play."""

from django.http import HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from tournaments.models import Congress, Role, Tournament
from tournaments.printing.printouts import Contents
from tournaments.services.congress.overview import round_in_play
from tournaments.services.refusals import Refused
from tournaments.services.state.schedule import rounds_of
from tournaments.views.access_checks import MemberRequest, congress_desk_view
from tournaments.views.cpu_throttle import cpu_throttled
from tournaments.views.desk.printing import chosen_paper


@congress_desk_view(Role.RESULTS)
@cpu_throttled
def as_pdf(request: MemberRequest, congress: Congress, sections: list[Tournament]) -> HttpResponse:
    # Imported here: ReportLab and its fonts would slow the start of every command and worker.
    from tournaments.printing import pdf

    playing = [Contents(s, round) for s in sections if (round := round_in_play(s, rounds_of(s)))]
    if not playing:
        raise Refused(_("No section has a round in play, so there is nothing to print."))
    with translation.override(sections[0].offered_language):
        packs = [contents.printout(Contents.pack) for contents in playing]
    content = pdf.render_together(packs, chosen_paper(request, sections[0]), congress.name)
    numbers = "-".join(map(str, sorted({contents.round.number for contents in playing})))
    disposition = content_disposition_header(False, f"{congress.slug}-pack-round-{numbers}.pdf")
    return HttpResponse(content, content_type="application/pdf", headers={"Content-Disposition": disposition})
