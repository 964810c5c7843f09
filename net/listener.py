"""Opening the host's TCP port, and how many peers this system lets it hold."""

import errno
import socket
import sys
from contextlib import suppress

from net import limits
from net.wire import DEFAULT_PORT

_PORTS_TRIED = 50
_OTHER_FILES = 64
_WINDOWS_SELECT_LIMIT = 512


def listen(address: str, port: int | None, last_port: int) -> socket.socket:
    """Listens on `port` or the next free one. With no port, or 0, it first tries the one it last had."""
    first = DEFAULT_PORT if port is None else port
    ports = list(range(first, min(first + _PORTS_TRIED, 65536))) if first else [0]
    if last_port and (port == 0 or (port is None and last_port in ports)):
        ports.insert(0, last_port)
    for candidate in ports[:-1]:
        try:
            return _listen_on(address, candidate)
        except OSError as problem:
            # Windows denies access to a port that is reserved or held exclusively.
            if problem.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return _listen_on(address, ports[-1])


def _listen_on(address: str, port: int) -> socket.socket:
    # This sets SO_REUSEADDR on POSIX, so that hosting again works at once, but not on Windows, where it
    # would let two hosts share a port.
    listener = socket.create_server((address, port), backlog=1024)
    listener.setblocking(False)
    return listener


def peer_capacity() -> int:
    if sys.platform == "win32":
        return _WINDOWS_SELECT_LIMIT - 12
    else:
        import resource

        wanted = limits.PEERS + _OTHER_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
            return max(1, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _OTHER_FILES)
        return limits.PEERS
