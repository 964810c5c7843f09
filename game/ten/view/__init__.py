"""Jeu du 10 in the window."""
