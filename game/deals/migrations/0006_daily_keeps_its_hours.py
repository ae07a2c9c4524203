"""A daily's kind, opening and close are fixed, and only a deal kept for a daily can be one."""

from django.db import migrations

GUARD_CONTEST = """
CREATE OR REPLACE FUNCTION deals_guard_contest() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        IF NEW.deal_id <> OLD.deal_id THEN
            RAISE check_violation USING MESSAGE = 'The cards of a contest cannot change.';
        END IF;
        IF 'daily' IN (OLD.kind, NEW.kind)
            AND (NEW.kind, NEW.opens_at, NEW.closes_at) <> (OLD.kind, OLD.opens_at, OLD.closes_at)
        THEN
            RAISE check_violation USING MESSAGE = 'The kind, opening and close of a daily cannot change.';
        END IF;
        RETURN NEW;
    END IF;
    -- The lock makes a change to the deal wait until it can see this contest.
    PERFORM FROM deals_deal
    WHERE id = NEW.deal_id AND state = 'solved' AND use NOT IN ('pool', 'practice')
        AND (NEW.kind <> 'daily' OR use = 'reserved')
    FOR SHARE;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A contest needs a deal that is solved for its level and kept from practice.';
    END IF;
    RETURN NEW;
END $$;
"""


class Migration(migrations.Migration):
    dependencies = [("deals", "0005_uses_and_kept_words")]

    operations = [migrations.RunSQL([GUARD_CONTEST])]
