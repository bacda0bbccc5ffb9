"""Events in the states that show the most, in groups. To add a group, write its module and name it in GROUPS.

A group has two functions:

- `add_events(make_event, owner)` builds its events, and returns a `State` for each, by a name.
- `requests(ask, events)` yields what no link or form leads to. It gets the events by those names, once their text
  fields hold markup, and must change nothing. `ask(visitor, address, method, data, is_htmx)` makes a request.
  With `FilledIn` as its data, it sends the page's own form.

The crawl sends each form of a route once, from the first page that has it. So a later group lists in `requests`
the posts to a shared route that answer differently for its events.
"""

from tests.tournaments.security.states import (
    congress,
    fees_and_invitation,
    places_and_prizes,
    round_robin,
    swiss,
)

GROUPS = (swiss, round_robin, congress, fees_and_invitation, places_and_prizes)
