"""All that a club holds about one person: finding it, handing it out, and erasing it."""
