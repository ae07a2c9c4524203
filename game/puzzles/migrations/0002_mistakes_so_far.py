from itertools import pairwise
from typing import Any

from django.db import migrations


def note_mistakes(apps: Any, schema_editor: Any) -> None:
    """The turning points of the reviews that players already have."""
    reviews = apps.get_model("coach", "Review").objects.exclude(game__kind="test")
    mistake = apps.get_model("puzzles", "Mistake")
    delivered = reviews.filter(delivered_at__isnull=False, findings__isnull=False)
    found = []
    for game_id, line, findings in delivered.values_list("game", "line", "findings").iterator():
        steps = list(pairwise(verdict for verdict, *_ in findings))
        if (turn := ("reachable", "unreachable")) in steps:
            opening = " ".join(line.split()[: steps.index(turn)])
            found.append(mistake(game_id=game_id, opening=opening))
    mistake.objects.bulk_create(found, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial"), ("coach", "0002_proofs")]

    operations = [migrations.RunPython(note_mistakes, migrations.RunPython.noop)]
