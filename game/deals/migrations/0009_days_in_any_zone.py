"""A day begins when its contest opens, in whichever zone. Until then its hours can change."""

from django.db import migrations

# Zones run from 14 hours ahead of UTC to 12 behind.
OPENS_ON = """
CREATE OR REPLACE FUNCTION deals_opens_on(opening timestamptz, day date) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT opening AT TIME ZONE 'UTC' BETWEEN day - interval '14 hours' AND day + interval '12 hours'
$$;
"""

# A day that has begun can still get its first daily: that is how the site recovers from downtime.
GUARD_DAILY = """
CREATE OR REPLACE FUNCTION deals_guard_daily() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' AND (NEW.date, NEW.level, NEW.contest_ptr_id) = (OLD.date, OLD.level, OLD.contest_ptr_id) THEN
        RETURN NEW;
    END IF;
    IF TG_OP <> 'INSERT' THEN
        PERFORM FROM deals_contest WHERE id = OLD.contest_ptr_id AND opens_at > clock_timestamp();
        IF NOT FOUND THEN
            RAISE check_violation USING MESSAGE = 'The cards of a day that has begun cannot change.';
        END IF;
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    PERFORM FROM deals_contest JOIN deals_deal ON deals_deal.id = deal_id
    WHERE deals_contest.id = NEW.contest_ptr_id AND level = NEW.level;
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A daily needs a deal that is solved for its level and kept from practice.';
    END IF;
    PERFORM FROM deals_contest WHERE id = NEW.contest_ptr_id AND deals_opens_on(opens_at, NEW.date);
    IF NOT FOUND THEN
        RAISE check_violation USING MESSAGE = 'A daily opens on its own day.';
    END IF;
    RETURN NEW;
END $$;
"""

GUARD_CONTEST = """
CREATE OR REPLACE FUNCTION deals_guard_contest() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        IF NEW.deal_id <> OLD.deal_id THEN
            RAISE check_violation USING MESSAGE = 'The cards of a contest cannot change.';
        END IF;
        IF 'daily' NOT IN (OLD.kind, NEW.kind) THEN
            RETURN NEW;
        END IF;
        IF NEW.kind <> OLD.kind THEN
            RAISE check_violation USING MESSAGE = 'The kind of a daily cannot change.';
        END IF;
        IF OLD.opens_at <= clock_timestamp() AND (NEW.opens_at <> OLD.opens_at OR NEW.closes_at < OLD.closes_at) THEN
            RAISE check_violation USING MESSAGE = 'A daily that has begun cannot be moved or shortened.';
        END IF;
        IF OLD.closes_at <= clock_timestamp() AND NEW.closes_at <> OLD.closes_at THEN
            RAISE check_violation USING MESSAGE = 'A daily that has closed cannot open again.';
        END IF;
        PERFORM FROM deals_daily WHERE contest_ptr_id = NEW.id AND NOT deals_opens_on(NEW.opens_at, date);
        IF FOUND THEN
            RAISE check_violation USING MESSAGE = 'A daily opens on its own day.';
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
    dependencies = [("deals", "0008_chances_and_clues")]

    operations = [migrations.RunSQL([OPENS_ON, GUARD_DAILY, GUARD_CONTEST])]
