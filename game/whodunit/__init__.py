"""Whodunit, a party game: who wrote this answer? Its screens are a UI config."""
