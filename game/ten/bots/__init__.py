"""Bots for Jeu du 10. Each sees only a `Sight`; only the top level needs NumPy."""
