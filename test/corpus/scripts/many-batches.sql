-- A scan leaves out whole batches, and rows, by what the rest of its query has found.
CREATE TABLE readings (n integer, day date, level numeric(7,2), gap bigint, code char(3), taken timestamp)
----
done CREATE

INSERT INTO readings SELECT n, date '2020-01-01' + n / 1000, (n * 7919::bigint % 100003 - 50000) / 100.0, CASE WHEN n % 50021 <> 0 THEN n * 31::bigint % 977 END, chr(97 + n % 3) || repeat('x', n % 2), CASE WHEN n = 77777 THEN 'infinity' ELSE timestamp '2020-01-01' + n * interval '1 s' END FROM generate_series(1, 450000) AS n
----
done INSERT 450000

SELECT n FROM readings ORDER BY n DESC LIMIT 3
----
n:integer
450000
449999
449998

SELECT n, level FROM readings ORDER BY level, n DESC LIMIT 4 OFFSET 3
----
n:integer | level:numeric
100003 | -500.00
447330 | -499.99
347327 | -499.99
247324 | -499.99

-- Rows that tie with the last one are kept for the next key.
SELECT n, day FROM readings ORDER BY day DESC, level LIMIT 4
----
n:integer | day:date
450000 | 2021-03-26
449742 | 2021-03-25
449199 | 2021-03-25
449641 | 2021-03-25

SELECT n, gap FROM readings ORDER BY gap DESC, n LIMIT 10
----
n:integer | gap:bigint
50021 | NULL
100042 | NULL
150063 | NULL
200084 | NULL
250105 | NULL
300126 | NULL
350147 | NULL
400168 | NULL
63 | 976
1040 | 976

SELECT n, gap FROM readings ORDER BY gap DESC NULLS LAST, n DESC LIMIT 3
----
n:integer | gap:bigint
449483 | 976
448506 | 976
447529 | 976

SELECT n, gap FROM readings WHERE n % 50021 = 0 OR n < 3 ORDER BY gap, n LIMIT 4
----
n:integer | gap:bigint
1 | 31
2 | 62
50021 | NULL
100042 | NULL

SELECT n, taken FROM readings ORDER BY taken DESC LIMIT 2
----
n:integer | taken:timestamp
77777 | infinity
450000 | 2020-01-06 05:00:00

-- Only the rows that pass the filter count.
SELECT n FROM readings WHERE code <> 'a' AND gap = level ORDER BY n DESC LIMIT 3
----
n:integer
420489
227012
33535

SELECT n FROM (SELECT n FROM readings WHERE gap < level UNION ALL SELECT n FROM readings WHERE code = 'bx') AS two ORDER BY n DESC LIMIT 5
----
n:integer
449995
449994
449993
449992
449991

-- A row that comes last still fails.
SELECT n FROM readings WHERE 1 / (n - 449999) < 5 ORDER BY n LIMIT 1
----
error 22012

CREATE TABLE marked (day date)
----
done CREATE

INSERT INTO marked VALUES ('2020-01-01'), ('2020-07-15'), (NULL)
----
done INSERT 3

SELECT day, count(*), sum(gap) FROM readings JOIN marked USING (day) GROUP BY 1 ORDER BY 1
----
day:date | count:bigint | sum:numeric
2020-01-01 | 999 | 484619
2020-07-15 | 1000 | 485470

SELECT count(*) FROM readings JOIN marked USING (day) WHERE marked.day > '2020-06-01'
----
count:bigint
1000

-- A scan compares and groups a char without its padding.
SELECT code, count(*), sum(gap) FROM readings WHERE code IN ('a  ', 'bx', 'c x') GROUP BY 1 ORDER BY 1
----
code:char | count:bigint | sum:numeric
"a  " | 75000 | 36601442
"bx " | 75000 | 36598009

SELECT count(*) FILTER (WHERE n > 0) FROM readings WHERE code = 'a '::text
----
count:bigint
0

SELECT code, percentile_cont(0.501) WITHIN GROUP (ORDER BY gap), percentile_disc(0.25) WITHIN GROUP (ORDER BY gap DESC) FROM readings GROUP BY 1 ORDER BY 1
----
code:char | percentile_cont:double | percentile_disc:bigint
"a  " | 489 | 732
"ax " | 489 | 732
"b  " | 489 | 732
"bx " | 489 | 732
"c  " | 489 | 732
"cx " | 489 | 732

SELECT extract(year FROM day) AS year, count(*), sum(level), stddev(level) FROM readings GROUP BY 1 ORDER BY 1
----
year:numeric | count:bigint | sum:numeric | stddev:numeric
2020 | 365999 | 3793.52 | 288.683176505688
2021 | 84001 | -237.16 | 288.688822366605

SELECT extract(dow FROM taken) AS dow, extract(hour FROM taken) AS hour, count(*) FROM readings WHERE n BETWEEN 77000 AND 88000 GROUP BY 1, 2 ORDER BY 1, 2
----
dow:numeric | hour:numeric | count:bigint
3 | 21 | 2199
3 | 22 | 3600
3 | 23 | 3600
4 | 0 | 1601
NULL | NULL | 1

-- Batches that lie in a gap are skipped.
SELECT count(*), sum(n) FROM readings WHERE n NOT BETWEEN 2 AND 449999
----
count:bigint | sum:bigint
2 | 450001

SELECT count(*), sum(n) FROM readings WHERE n <= 65537 OR n >= 393216
----
count:bigint | sum:bigint
122322 | 26088592233

SELECT n FROM readings WHERE NOT taken >= '2020-01-01 00:00:02' OR NOT taken < '2030-01-01' ORDER BY n
----
n:integer
1
77777

SELECT count(*) FROM readings WHERE NOT day = '2020-01-01' AND NOT gap > 5
----
count:bigint
2754

SELECT count(*) FROM readings WHERE gap < 0 OR gap > 976 OR gap IS NULL
----
count:bigint
8

SELECT count(*) FROM readings WHERE NOT level <> -500 OR NOT level < 500.015 OR NOT n = NULL
----
count:bigint
8

DROP TABLE readings, marked
----
done DROP
