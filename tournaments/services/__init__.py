"""All that can be done on the site. Callers check permissions with `people.access`, then call one service."""
