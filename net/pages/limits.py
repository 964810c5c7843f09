"""What a UI config may cost a guest. docs/ui-configs.md states these."""

CONFIG_BYTES = 2 * 1024 * 1024
DEPTH = 24
WIDGETS = 1500  # with lists written out
PAGE_CHARACTERS = 100_000  # text and lists' data
TEXT = 1000
LIST_ITEMS = 500
POPUPS = 32
CHOICES = 12
HELP_PAGES = 12

PICTURES = 128
PICTURE_SIDE = 2048
PICTURE_PIXELS = 8 * 1024 * 1024  # all of a config's together

# A chunk stays under 64 KiB even if every character takes four bytes.
CHUNK_CHARACTERS = 16_000
CHUNKS = 4096
TRANSFERS = 3
SILENT_TRANSFER = 8.0  # seconds
# A guest spends at most this share of its time on a host's messages, after a first few seconds.
WORK_SHARE = 0.25
WORK_AT_ONCE = 3.0
CACHED_CONFIGS = 64
