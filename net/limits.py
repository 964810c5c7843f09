"""The host's limits. Each is set above real use, and docs/hosting.md states them."""

PEER_FRAME_BYTES = 64 * 1024
HOST_FRAME_BYTES = 8 * 1024 * 1024
UNSENT_BYTES = 16 * 1024 * 1024

PEERS = 2000
ROOMS = 500
PEOPLE_IN_ROOM = 100
NAME_LENGTH = 64
CHAT_LENGTH = 500

REQUESTS_PER_SECOND = 500
# Large requests and large answers use up the allowance faster.
BYTES_PER_REQUEST = 8 * 1024
WRONG_CODES_AT_ONCE = 8
WRONG_CODES_PER_SECOND = 1

# Seconds.
PING_AFTER = 3.0
SILENT_PEER = 9.0
ABSENT_OWNER = 15.0
ABSENT_MEMBER = 15 * 60.0
EMPTY_NEW_ROOM = 10 * 60.0
EMPTY_ROOM = 6 * 3600.0
