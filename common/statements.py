import re

_WRITE = re.compile(r"(^|[()])\s*(INSERT|UPDATE|DELETE)\s", re.IGNORECASE)


def is_write(sql: str) -> bool:
    """Whether the statement can change rows, by itself or in a WITH."""
    return _WRITE.search(sql) is not None
