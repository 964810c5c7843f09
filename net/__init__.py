"""Rooms over sockets. This package knows no game and no pygame."""
