class Refused(Exception):
    """A change was not made. The message tells the curator why, and names no hidden card."""
