"""Difficulty becomes a chance of a win. Workers rate the stored deals, and deal new stock."""

from django.db import migrations, models
from django.db.models import Q


class Migration(migrations.Migration):
    dependencies = [("deals", "0007_pending_title")]

    operations = [
        migrations.RemoveConstraint("deal", "solved_deal_has_a_line"),
        migrations.RemoveField("deal", "mean_piles"),
        migrations.RemoveField("deal", "falls_to_habit"),
        migrations.RemoveField("deal", "suggested_piles"),
        migrations.AddField(
            "deal",
            "clue",
            models.CharField(
                max_length=1,
                blank=True,
                default="",
                help_text="The rank to keep uncovered, if any.",
            ),
        ),
        migrations.AddField(
            "deal",
            "is_clue_chosen",
            models.BooleanField(default=False, help_text="A curator set or cleared the clue."),
        ),
        migrations.AddField(
            "deal",
            "casual_chance",
            models.FloatField(null=True, help_text="Null until a worker has rated it."),
        ),
        migrations.AddField(
            "deal",
            "taught_chance",
            models.FloatField(null=True, help_text="With the clue, if there is one."),
        ),
        migrations.AddField(
            "deal",
            "simulated_ends",
            models.TextField(
                blank=True,
                default="",
                help_text="For curators: simulated games by their fewest piles, from the goal up.",
            ),
        ),
        migrations.AddConstraint(
            "deal",
            models.CheckConstraint(
                name="solved_deal_has_a_line", condition=~Q(state="solved") | ~Q(line="")
            ),
        ),
        migrations.AddIndex(
            "deal",
            models.Index(
                name="unrated_deals",
                fields=["id"],
                condition=Q(state="solved", casual_chance=None, level__in=["classic", "relaxed"])
                & ~Q(use="puzzle"),
            ),
        ),
        # Nobody has seen these.
        migrations.RunSQL("DELETE FROM deals_deal WHERE use = 'pool'"),
    ]
