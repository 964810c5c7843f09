"""Jeu du 10: trick-taking for two teams of two."""
