"""Random days at the desk, played through the real views.

`facts` reads the database, and `all_play_all` works out a round robin's table and standings from that. `reports`,
`refusals`, `statements` and `schedule_sentences` say when each of the site's sentences is true. They use none of the
site's services or wording. The `*_actions` modules choose what to send, `pages` reads the answers, `rules` has what
must always hold, `themes` varies the mix for each format, and `day` puts these together.
"""
