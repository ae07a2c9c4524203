"""Version 0.1.0 stored no choices. A review's findings settle two of them, with no solver."""

from itertools import pairwise
from typing import Any

from django.db import migrations, models

from game.rules import Row, parse_line, parse_row


def choices_from_findings(start: Row, line: str, findings: list[Any]) -> list[dict[str, Any]]:
    moves = parse_line(line)
    for step, (before, after) in enumerate(pairwise(findings)):
        if (before[0], after[0]) == ("reachable", "unreachable"):
            known = {str(moves[step]): "unreachable", before[2]: "reachable"}
            return [
                {"move": move, "verdict": known.get(move, "unknown"), "line": "", "reason": None}
                for move in map(str, start.replay(moves[:step]).legal_moves())
            ]
    return []


def fill_choices(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("coach", "Review").objects
    answered = reviews.filter(findings__isnull=False, choices=[])
    rows = answered.values_list("pk", "game__deal__cards", "line", "findings")
    for pk, cards, line, findings in rows.iterator():
        if choices := choices_from_findings(parse_row(cards), line, findings):
            reviews.filter(pk=pk).update(choices=choices)


class Migration(migrations.Migration):
    dependencies = [("coach", "0003_review_choices")]

    operations = [
        migrations.AlterField(
            "review",
            "choices",
            models.JSONField(default=list, help_text="The moves at its turning point, if any."),
        ),
        migrations.RunPython(fill_choices, migrations.RunPython.noop),
    ]
