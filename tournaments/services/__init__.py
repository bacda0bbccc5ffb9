"""All that can be done to a tournament. Callers check permissions with `access`, then call one service."""
