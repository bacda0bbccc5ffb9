"""When an open page asks for news: as seldom as still shows every result within ten seconds.

Each wait is taken out of those ten. A poll may be put off once, and a page that is behind asks sooner.
"""

from tournaments.views.public.page_cache import SECONDS_BEHIND
from tournaments.views.public.recent_stamps import SECONDS_TRUSTED

SECONDS_PROMISED = 10
SECONDS_PUT_OFF = 1
_SECONDS_ON_THE_LINE = 0.75  # left for the answer to be made and to travel
LONGEST_PAUSE = int(SECONDS_PROMISED - SECONDS_TRUSTED - SECONDS_PUT_OFF - _SECONDS_ON_THE_LINE)
# For a page that was served from a late copy. It allows for the oldest copy.
# Allowing only for the real age would bring all of a copy's readers back at the same moment.
PAUSE_WHEN_BEHIND = LONGEST_PAUSE - SECONDS_BEHIND
# For the phones of a process that is not busy; and for a page just opened, which may be a late copy too.
SHORT_PAUSE = 4

# In an answer: the most seconds that may pass before the next poll.
NEXT_HEADER = "Burstein-Next"
# In a poll: it has been put off, and must be answered this time.
PUT_OFF_HEADER = "Burstein-Put-Off"
