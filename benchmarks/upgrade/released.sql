-- Simulated play in the tables of version 0.1.0. The rows have real sizes. Only the deals and
-- the reviews, which a migration replays, have legal cards.
-- Each of 100 days has two dailies, and each player has a result on every tenth daily.

BEGIN;
SET LOCAL session_replication_role = replica;  -- No foreign key needs checking here.
SELECT setseed(0);

-- One player in ten is a guest.
INSERT INTO accounts_user
    (id, username, password, email, is_superuser, is_staff, is_active, date_joined)
SELECT n, 'simulated-' || n, '!', '', false, false, true, now()
FROM generate_series(1, current_setting('benchmark.players')::int) n WHERE n % 10 <> 0;

INSERT INTO play_player (id, user_id, preferences, last_seen)
SELECT n, CASE WHEN n % 10 <> 0 THEN n END, '{}', current_date
FROM generate_series(1, current_setting('benchmark.players')::int) n;

-- Each card matches the one before it. Every deal begins with the first 36, so one line fits all.
CREATE TEMPORARY TABLE deck ON COMMIT DROP AS
SELECT row_number() OVER (ORDER BY s, CASE WHEN s % 2 = 1 THEN r ELSE -r END) AS place,
    substr('A23456789TJQK', r, 1) || substr('SHDC', s, 1) AS card
FROM generate_series(1, 4) s, generate_series(1, 13) r;

-- 200 dailies that have begun, 60 to come, and the rest for practice.
INSERT INTO deals_deal (
    id, code, cards, level, use, state, line, mean_piles, difficulty, falls_to_habit, created_at
)
SELECT n, 'deal-' || n,
    (SELECT string_agg(card, ' ' ORDER BY least(place, 37), md5(card || n)) FROM deck),
    (ARRAY['classic', 'relaxed'])[1 + n % 2],
    CASE WHEN n <= 260 THEN 'reserved' ELSE 'practice' END, 'solved', repeat('7H>7C ', 51), 6,
    'medium', false, now()
FROM generate_series(1, 20260) n;

INSERT INTO deals_daily (id, date, level, deal_id, curated, title, note)
SELECT id, current_date - 99 + (id::int - 1) / 2, level, id, false, '', ''
FROM deals_deal WHERE use = 'reserved';

CREATE TEMPORARY TABLE played ON COMMIT DROP AS
SELECT gen_random_uuid() AS game, *, random() < 0.15 AS assisted,
    CASE WHEN moved THEN 1 + floor(-4 * ln(1 - random() * 0.9999))::int ELSE 52 END AS piles,
    floor(80 * random() ^ 4)::int AS takebacks
FROM (
    SELECT player.id AS player, user_id, daily.id AS deal, daily.id AS daily,
        (player.id / 10 + daily.id) % 10 = 0 AS moved, date + interval '1 hour' AS at
    FROM deals_daily daily, play_player player
    -- Besides the results, one ranked game a player in which no move was made.
    WHERE daily.id <= 200
        AND ((player.id / 10 + daily.id) % 10 = 0 OR (player.id / 10 + daily.id) % 200 = 1)
    UNION ALL
    SELECT id, user_id, 261 + (id * 4 + n) % 20000, NULL, true, now()
    FROM play_player, generate_series(0, 3) n
) games;

INSERT INTO play_game (
    id, player_id, deal_id, daily_id, ranked, version, line, cursor, takebacks, status, assisted,
    best_piles, unaided_piles, share_code, first_move_at, updated_at
)
SELECT game, player, deal, daily, daily IS NOT NULL, moved::int, rtrim(repeat('7H>7C ', 52 - piles)),
    52 - piles, takebacks, CASE piles WHEN 1 THEN 'won' WHEN 52 THEN 'playing' ELSE 'stuck' END,
    assisted, piles, piles, left(md5(game::text), 16), CASE WHEN moved THEN at END, at
FROM played;

-- Only a game's last action: a whole log would be forty times the rows.
INSERT INTO play_action (game_id, version, kind, move, cursor, at)
SELECT game, 1, 'move', '7H>7C', 52 - piles, at FROM played WHERE moved;

INSERT INTO play_result
    (game_id, daily_id, user_id, piles, takebacks, seconds, version, late, updated_at)
SELECT game, daily, user_id, piles, takebacks, 60 + floor(900 * random() ^ 2), 1, false, at
FROM played WHERE daily IS NOT NULL AND moved;

INSERT INTO play_hint (game_id, version, row, asked_at, verdict, move, piles, delivered_at)
SELECT game, n, rpad(md5(game::text || n), 60, ' 7H'), at,
    (ARRAY['reachable', 'unreachable'])[1 + n], '7H>7C', 1 + n, at
FROM played, generate_series(0, 1) n WHERE assisted;

INSERT INTO play_review (game_id, line, asked_at, findings, delivered_at)
SELECT game, (
    SELECT string_agg(mover.card || '>' || covered.card, ' ' ORDER BY covered.place)
    FROM deck covered JOIN deck mover ON mover.place = covered.place + 1 WHERE covered.place <= 45
), at, (
    SELECT jsonb_agg(
        CASE WHEN n < 35 THEN '["reachable", 1, "7H>7C"]' ELSE '["unreachable", 3, "7H>7C"]' END::jsonb
    )
    FROM generate_series(0, 45) n
), at
FROM played WHERE assisted AND moved AND player % 3 = 0;

INSERT INTO play_storedverdict (row, goal, verdict, move, piles, created_at)
SELECT row, 1, verdict, move, piles, now() FROM play_hint;

INSERT INTO play_preview (user_id, deal_id, at)
SELECT n, id, now() FROM deals_daily, generate_series(1, 3) n;

INSERT INTO leaderboard_flag (result_id, state, reason, version, raised_at)
SELECT id, 'held', 'Simulated.', 1, now() FROM play_result WHERE id % 997 = 0 AND user_id IS NOT NULL;

SELECT setval(pg_get_serial_sequence(name, 'id'), 10000000)
FROM unnest(ARRAY['accounts_user', 'play_player', 'deals_deal', 'deals_daily']) name;
COMMIT;
