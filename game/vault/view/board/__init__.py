"""Draws a level, still or in play. The play screen, the thumbnails and the editor share it."""
