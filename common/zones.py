"""Names of time zones. They come from the tzdata package, so every host knows the same ones."""

from functools import cache
from importlib.resources import files


def current_name(name: str) -> str:
    """What a zone is called today: Asia/Kolkata for Asia/Calcutta. Raises KeyError for no zone.

    Browsers still report old names, which many systems and their Postgres no longer have.
    """
    return name if name == "UTC" else _current_names()[name]


@cache
def _current_names() -> dict[str, str]:
    names = {}
    for fields in _read_table("tzdata.zi"):
        if fields[0] == "Z":
            names[fields[1]] = fields[1]
        elif fields[0] == "L":
            names[fields[2]] = fields[1]
    # A country's own zone keeps its name, even where it is a link to a neighbour's.
    return names | {fields[2]: fields[2] for fields in _read_table("zone.tab")}


def _read_table(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
