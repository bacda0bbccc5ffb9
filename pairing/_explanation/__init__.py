"""Why the engine did what it did. Each answer comes from pairing the alternative and comparing the two."""
