"""Shows a page from a UI config with the window's own widgets."""
