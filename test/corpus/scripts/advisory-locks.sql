SELECT pg_advisory_lock(1), pg_advisory_lock(1), pg_advisory_lock_shared(2, 3), pg_try_advisory_lock(5000000000)

SELECT classid, objid, objsubid, mode, granted FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid() ORDER BY 1, 2

SELECT pg_advisory_unlock(1) AS a, pg_advisory_unlock(1) AS b, pg_advisory_unlock(1) AS c, pg_advisory_unlock(2, 3) AS d, pg_advisory_unlock(NULL) AS e

SELECT pg_advisory_unlock_all()

-- A call is made only where PostgreSQL would make it.
SELECT n, CASE WHEN n % 2 = 0 THEN pg_try_advisory_lock(n) END AS taken FROM generate_series(1, 4) n ORDER BY n

BEGIN

SELECT count(*) FROM generate_series(4, 5) n WHERE pg_try_advisory_xact_lock(n)

SAVEPOINT before

SELECT 1 AS one FROM pg_advisory_xact_lock(9)

SELECT 1 AS one FROM pg_advisory_lock(10)

ROLLBACK TO before

SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid() ORDER BY 1

SELECT state, xact_start = now() AS began, pg_blocking_pids(pid) FROM pg_stat_activity WHERE pid = pg_backend_pid()

ROLLBACK

SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid() ORDER BY 1

SELECT pg_advisory_unlock_all()

WITH waits AS (SELECT set_config('lock_timeout', '5s', true) AS value) SELECT value, pg_try_advisory_xact_lock(1) FROM waits

SELECT current_setting('lock_timeout'), count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()

SELECT upper(set_config('shop.name', 'a', true)), current_setting('shop.name', true)
---- refused

CREATE TABLE held AS SELECT pg_advisory_xact_lock(1)

SELECT pg_cancel_backend(1), pg_terminate_backend(1)

SELECT 23 = ANY ('{int, int8}'::regtype[]) AS a, 'text'::regtype <> ALL (ARRAY['text', NULL]::regtype[]) AS b, 1 = ANY (NULL::regclass[]) AS c
