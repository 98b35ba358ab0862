-- A table that is made from a query keeps the scales of columns and casts, and no others.
CREATE TABLE sums AS WITH c AS (SELECT 1.5::numeric(4,1) AS cast_to) SELECT cast_to, coalesce(cast_to, cast_to) AS either, cast_to * 2 AS doubled, max(cast_to) OVER () AS most, 0.0 AS zero, max('2020-01-01'::timestamp(0)) OVER () AS at FROM c
----
done SELECT 1

CREATE TABLE more_sums AS SELECT cast_to, cast_to AS mixed FROM sums UNION ALL SELECT either, 0 FROM sums
----
done SELECT 2

INSERT INTO sums VALUES (1.25, 1.25, 1.25, 1.25, 1000.25, '2020-01-01 00:00:00.25') RETURNING *
----
cast_to:numeric | either:numeric | doubled:numeric | most:numeric | zero:numeric | at:timestamp
1.3 | 1.3 | 1.25 | 1.25 | 1000.25 | 2020-01-01 00:00:00.25

INSERT INTO more_sums VALUES (1.25, 1.25) RETURNING *
----
cast_to:numeric | mixed:numeric
1.3 | 1.25

SET TIME ZONE 'America/New_York'
----
done SET

CREATE TABLE starts (id int, at timestamptz DEFAULT '2020-01-01', day date DEFAULT timestamptz '2020-01-01 23:00', ends timestamptz)
----
done CREATE

ALTER TABLE starts ALTER ends SET DEFAULT '2021-01-01', ADD added timestamptz DEFAULT '2022-01-01'
----
done ALTER

CREATE TABLE later_starts () INHERITS (starts)
----
done CREATE

CREATE VIEW new_year AS SELECT timestamptz '2020-01-01' AS at, timestamptz '2020-01-01 23:00'::date AS day
----
done CREATE

SET TIME ZONE 'UTC'
----
done SET

-- A constant stays the instant that it was when it was written, and a cast follows the session.
INSERT INTO later_starts (id) VALUES (1) RETURNING *
----
id:integer | at:timestamptz | day:date | ends:timestamptz | added:timestamptz
1 | 2020-01-01 05:00:00+00 | 2020-01-02 | 2021-01-01 05:00:00+00 | 2022-01-01 05:00:00+00

SELECT * FROM new_year
----
at:timestamptz | day:date
2020-01-01 05:00:00+00 | 2020-01-02

DROP VIEW new_year
----
done DROP

DROP TABLE sums, more_sums, later_starts, starts
----
done DROP

CREATE TABLE born (id int, at timestamptz DEFAULT 'now' CHECK (at <= 'now'), days date[] DEFAULT '{today,Tomorrow}',
  word text DEFAULT 'now')
----
done CREATE

ALTER TABLE born ADD COLUMN added timestamp DEFAULT 'now'
----
done ALTER

CREATE VIEW birth AS SELECT 'é now' AS word, $$now$$::timestamptz AS at, now() AS present
----
done CREATE

INSERT INTO born (id) VALUES (1)
----
done INSERT 1

INSERT INTO born (id) VALUES (2)
----
done INSERT 1

-- The word now stays the moment at which it was written.
SELECT count(DISTINCT at) AS ats, count(DISTINCT added) AS addeds, min(days[2] - days[1]) AS days, min(word) AS word FROM born
----
ats:bigint | addeds:bigint | days:integer | word:text
1 | 1 | 1 | now

SELECT word, at < present AS frozen FROM birth
----
word:text | frozen:boolean
é now | t

INSERT INTO born (at) VALUES (now())
----
error 23514

DROP VIEW birth
----
done DROP

DROP TABLE born
----
done DROP

-- A relative day with a time is fixed whole.
CREATE TABLE alarm (id int, at timestamp DEFAULT '06:30 tomorrow', ats timestamp[] DEFAULT '{"today 08:00",yesterday}')
----
done CREATE

INSERT INTO alarm (id) VALUES (1) RETURNING at - current_date, ats[1] - current_date, ats[2] - current_date
----
?column?:interval | ?column?:interval | ?column?:interval
1 day 06:30:00 | 08:00:00 | -1 days

DROP TABLE alarm
----
done DROP
