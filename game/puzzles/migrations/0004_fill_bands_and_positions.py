from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Greatest, Least, Round


def retire_the_pool(apps: Any, schema_editor: Any) -> None:
    """Every row so far is public, except that of an open rated try which nobody else has met.

    Any other open try goes on unrated, so its player's next rated puzzle is a fresh row.
    """
    puzzles = apps.get_model("puzzles", "Puzzle").objects
    puzzles.update(band=Least(Greatest(Round((F("rating") - 720) / 110), 0.0), 14.0))
    rated = apps.get_model("puzzles", "Attempt").objects.filter(purpose="rated", outcome="")
    games = apps.get_model("play", "Game").objects
    other_game = Exists(games.filter(deal=OuterRef("game__deal")).exclude(pk=OuterRef("game")))
    is_known = Q(game__deal__puzzle__played__gt=0) | Q(game__deal__puzzle__is_from_a_game=True)
    rated.filter(other_game | is_known).update(purpose="unrated")
    puzzles.filter(deal__in=rated.values("game__deal")).update(state="dealt")


def name_positions(apps: Any, schema_editor: Any) -> None:
    """Of a player's mistakes at one position, the first is kept."""
    mistakes = apps.get_model("puzzles", "Mistake").objects
    seen, repeats = set(), []
    for mistake in mistakes.select_related("game__deal").order_by("pk").iterator():
        game = mistake.game
        tops = game.deal.cards.split()
        for source, target in (move.split(">") for move in mistake.opening.split()):
            tops.remove(source)
            tops[tops.index(target)] = source
        cards = " ".join(tops)
        if (game.player_id, cards) in seen:
            repeats.append(mistake.pk)
        seen.add((game.player_id, cards))
        mistakes.filter(pk=mistake.pk).update(
            player=game.player_id, cards=cards, level=game.deal.level, made_at=game.updated_at
        )
    mistakes.filter(pk__in=repeats).delete()


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0003_add_bands_and_positions")]

    operations = [
        migrations.RunPython(retire_the_pool, migrations.RunPython.noop),
        migrations.RunPython(name_positions, migrations.RunPython.noop),
    ]
