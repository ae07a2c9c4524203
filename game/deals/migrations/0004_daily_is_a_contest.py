"""The daily's table becomes a child of the contest's, and the guards follow its deal there."""

import django.db.models.deletion
from django.db import migrations, models

MAKE_A_CHILD = """
ALTER TABLE deals_daily ALTER COLUMN id DROP IDENTITY;
ALTER TABLE deals_daily RENAME COLUMN id TO contest_ptr_id;
ALTER TABLE deals_daily DROP COLUMN deal_id;
ALTER TABLE deals_daily ADD CONSTRAINT deals_daily_contest_ptr_id_fk FOREIGN KEY (contest_ptr_id)
    REFERENCES deals_contest (id) DEFERRABLE INITIALLY DEFERRED;
"""

# A day that has begun can still get its first daily: that is how the site recovers from downtime.
GUARD_DAILY = """
CREATE OR REPLACE FUNCTION deals_guard_daily() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND (NEW.date, NEW.level, NEW.contest_ptr_id) = (OLD.date, OLD.level, OLD.contest_ptr_id) THEN
        RETURN NEW;
    END IF;
    IF TG_OP <> 'INSERT' AND OLD.date <= (clock_timestamp() AT TIME ZONE 'UTC')::date THEN
        RAISE check_violation USING MESSAGE = 'The cards of a day that has begun cannot change.';
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    PERFORM FROM deals_contest JOIN deals_deal ON deals_deal.id = deal_id
    WHERE deals_contest.id = NEW.contest_ptr_id AND level = NEW.level;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A daily needs a deal that is solved for its level and kept from practice.';
    END IF;
    PERFORM FROM deals_contest
    WHERE id = NEW.contest_ptr_id AND opens_at = NEW.date::timestamp AT TIME ZONE 'UTC';
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A daily opens on its own day.';
    END IF;
    RETURN NEW;
END $$;
"""

# The function is still there when an old backup has been restored over a newer database.
GUARD_CONTEST = """
CREATE OR REPLACE FUNCTION deals_guard_contest() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        IF NEW.deal_id = OLD.deal_id THEN
            RETURN NEW;
        END IF;
        RAISE check_violation USING MESSAGE = 'The cards of a contest cannot change.';
    END IF;
    -- The lock makes a change to the deal wait until it can see this contest.
    PERFORM FROM deals_deal
    WHERE id = NEW.deal_id AND state = 'solved' AND use NOT IN ('pool', 'practice')
    FOR SHARE;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A contest needs a deal that is solved for its level and kept from practice.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER guard BEFORE INSERT OR UPDATE ON deals_contest
FOR EACH ROW EXECUTE FUNCTION deals_guard_contest();
"""

GUARD_DEAL = """
CREATE OR REPLACE FUNCTION deals_guard_deal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.use = 'practice' THEN
        RAISE check_violation USING MESSAGE = 'A deal that was served for practice cannot change.';
    END IF;
    IF EXISTS (SELECT FROM deals_contest WHERE deal_id = OLD.id) THEN
        RAISE check_violation USING MESSAGE = 'A scheduled deal cannot change or be served for practice.';
    END IF;
    IF OLD.state = 'solved' AND NEW.state = 'solved' AND (NEW.cards, NEW.level) <> (OLD.cards, OLD.level) THEN
        RAISE check_violation USING MESSAGE = 'A deal is solved only for its own cards and level.';
    END IF;
    RETURN NEW;
END $$;
"""


class Migration(migrations.Migration):
    dependencies = [("deals", "0003_contests"), ("play", "0002_entries_and_exposures")]

    operations = [
        migrations.RunSQL(
            [MAKE_A_CHILD, GUARD_DAILY, GUARD_CONTEST, GUARD_DEAL],
            state_operations=[
                migrations.DeleteModel("Daily"),
                migrations.CreateModel(
                    "Daily",
                    [
                        (
                            "contest_ptr",
                            models.OneToOneField(
                                auto_created=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                parent_link=True,
                                primary_key=True,
                                serialize=False,
                                to="deals.contest",
                            ),
                        ),
                        ("date", models.DateField()),
                        (
                            "level",
                            models.CharField(
                                max_length=7,
                                choices=[("classic", "Classic"), ("relaxed", "Relaxed")],
                            ),
                        ),
                        ("curated", models.BooleanField(default=False)),
                        ("title", models.CharField(max_length=80, blank=True)),
                        ("note", models.CharField(max_length=500, blank=True)),
                    ],
                    options={
                        "verbose_name_plural": "dailies",
                        "constraints": [
                            models.UniqueConstraint(
                                name="one_daily_a_day_and_level", fields=["date", "level"]
                            )
                        ],
                    },
                    bases=("deals.contest",),
                ),
            ],
        )
    ]
