"""What the site calls itself. The owner's package sets it, and any package may read it."""

DEFAULT = "Accordion"

_name = DEFAULT


def site_name() -> str:
    return _name


def set_site_name(name: str) -> None:
    global _name
    _name = name
