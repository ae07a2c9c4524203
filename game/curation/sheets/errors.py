class Unreadable(ValueError):
    """A file, or one value in it, cannot be read. The message names the cause and the fix."""
