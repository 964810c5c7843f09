"""The window: its frame loop, its settings, and the screens around the games."""
