"""`<day:...>` and `<level:...>` in URL patterns. A value that is neither gives a 404."""

from datetime import date

from game.deals.days import today
from game.rules import DAILY_LEVELS, Level


class DayConverter:
    regex = "today|[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return today() if value == "today" else date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class LevelConverter:
    regex = "|".join(DAILY_LEVELS)

    def to_python(self, value: str) -> Level:
        return Level(value)

    def to_url(self, value: str) -> str:
        return str(value)
