"""UI configs: screens that a host describes in JSON, so that a guest needs no code for its game."""
