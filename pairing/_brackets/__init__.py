"""Finding a bracket's best candidate, under either system's rules."""
