"""What the arbiter decides about the places: play-offs, typed values, expulsions and the table of clubs."""
