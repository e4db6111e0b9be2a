"""Imports point one way: diagnostics, hardware, ui, settings, saving, rules."""

VERSION = "5.0.0"
# 1.23 can hang in idle(), and 1.24 and 1.25 hardly sleep on the W and the Pico 2.
MIN_MICROPYTHON_VERSION = (1, 26)
# The build joins modules into this file, and lists each one's first line there as "line path".
JOINED_FILE_NAME = "joined"
JOINED_FILE_INDEX = ""
