"""Ricochet: a race to the shortest route."""
