"""The base of every error whose message is written for the user."""


class HeadwireError(Exception):
    """Shown as one line, without a traceback."""
