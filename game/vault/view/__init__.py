"""How Vault looks and feels in the window."""
