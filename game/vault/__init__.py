"""Vault: a co-op tile puzzle for one to four."""
