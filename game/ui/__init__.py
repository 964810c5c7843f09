"""The widget toolkit that draws every screen."""
