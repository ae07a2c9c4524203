class StackError(Exception):
    """A fault that whoever runs the site can mend. The message says how, with no traceback."""
