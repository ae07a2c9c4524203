"""Guards that span two tables or depend on the clock, which a CHECK constraint cannot express."""

from django.db import migrations

# A day that has begun can still get its first daily: that is how the site recovers from downtime.
GUARD_DAILY = """
CREATE FUNCTION deals_guard_daily() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND (NEW.date, NEW.level, NEW.deal_id) = (OLD.date, OLD.level, OLD.deal_id) THEN
        RETURN NEW;
    END IF;
    IF TG_OP <> 'INSERT' AND OLD.date <= (clock_timestamp() AT TIME ZONE 'UTC')::date THEN
        RAISE check_violation USING MESSAGE = 'The cards of a day that has begun cannot change.';
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    -- The lock makes a change to the deal wait until it can see this daily.
    PERFORM FROM deals_deal
    WHERE id = NEW.deal_id AND level = NEW.level AND state = 'solved' AND use = 'reserved'
    FOR SHARE;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A daily needs a deal that is solved for its level and kept from practice.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER guard BEFORE INSERT OR UPDATE OR DELETE ON deals_daily
FOR EACH ROW EXECUTE FUNCTION deals_guard_daily();
"""

GUARD_DEAL = """
CREATE FUNCTION deals_guard_deal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.use = 'practice' THEN
        RAISE check_violation USING MESSAGE = 'A deal that was served for practice cannot change.';
    END IF;
    IF EXISTS (SELECT FROM deals_daily WHERE deal_id = OLD.id) THEN
        RAISE check_violation USING MESSAGE = 'A scheduled deal cannot change or be served for practice.';
    END IF;
    IF OLD.state = 'solved' AND NEW.state = 'solved' AND (NEW.cards, NEW.level) <> (OLD.cards, OLD.level) THEN
        RAISE check_violation USING MESSAGE = 'A deal is solved only for its own cards and level.';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER guard BEFORE UPDATE ON deals_deal
FOR EACH ROW WHEN (
    (NEW.cards, NEW.level, NEW.use, NEW.state, NEW.line) <> (OLD.cards, OLD.level, OLD.use, OLD.state, OLD.line)
) EXECUTE FUNCTION deals_guard_deal();
"""


class Migration(migrations.Migration):
    dependencies = [("deals", "0001_initial")]

    operations = [
        migrations.RunSQL([GUARD_DAILY], "DROP FUNCTION deals_guard_daily CASCADE"),
        migrations.RunSQL([GUARD_DEAL], "DROP FUNCTION deals_guard_deal CASCADE"),
    ]
