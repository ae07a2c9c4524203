"""Whole decks that no race has taken were chosen to be hard, so workers deal others."""

from django.db import migrations

DROP = """
WITH dropped AS (
    DELETE FROM races_spare USING deals_deal
    WHERE deal_id = deals_deal.id AND race_id IS NULL AND level <> 'sprint'
    RETURNING deal_id
)
DELETE FROM deals_deal WHERE id IN (TABLE dropped)
"""


class Migration(migrations.Migration):
    dependencies = [("races", "0002_groups_by_key"), ("deals", "0008_chances_and_clues")]

    operations = [migrations.RunSQL(DROP)]
