"""Decides whether a Vault position can be won, and how."""
