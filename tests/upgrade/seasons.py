"""What 0.1.0's seasons should be now, worked out from the daily boards that it answered."""

import re
from collections import defaultdict
from datetime import date

FIRST_DAILY, TODAY = "2026-11-27", "2026-12-02"
SEASON = re.compile(r"/api/v1/leaderboards/(?:week|month)/[-\d]+/(.*)")


def in_points(path, answers):
    """They start at the first daily, and piles cleared break ties. None has a full seven."""
    if not (season := SEASON.fullmatch(path)) or "results" not in answers[path]:
        return answers[path]
    old = answers[path]
    first, last = max(old["first_day"], FIRST_DAILY), min(old["last_day"], TODAY)
    days = range(date.fromisoformat(first).toordinal(), date.fromisoformat(last).toordinal() + 1)
    piles = defaultdict(list)
    for day in map(date.fromordinal, days):
        for line in answers[f"/api/v1/leaderboards/{day}/{season[1]}"]["results"]:
            piles[line["name"]].append(line["piles"])
    lines = []
    for line in old["results"]:
        points = sum(max(12 - left, 0) for left in piles[line["name"]])
        cleared = sum(52 - left for left in piles[line["name"]])
        lines.append(
            line | {"points": points, "piles": 12 * len(days) - points, "cleared": cleared}
        )
    lines.sort(key=_order)
    for line in lines:
        line["rank"] = 1 + sum(_order(other) < _order(line) for other in lines)
    you = old["you"] and next(line for line in lines if line["name"] == old["you"]["name"])
    return old | {"first_day": first, "results": lines, "you": you}


def _order(line):
    return -line["points"], -line["cleared"], line["takebacks"], line["seconds"]
