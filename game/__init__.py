"""The games and the window that shows them."""
