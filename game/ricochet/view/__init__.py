"""Ricochet in the window."""
