-- A costly function is computed once for each text, after the first few thousand rows.
CREATE TABLE repeated_pages (n int, url text, pattern text, number text)
----
done CREATE

INSERT INTO repeated_pages SELECT n, CASE WHEN n % 11 = 0 THEN NULL WHEN n % 13 = 0 THEN '' WHEN n % 3 = 0 THEN 'http://é' || n || '.example/a/' || n ELSE 'https://www.site' || n % 97 || '.example/' || n % 5 END, CASE WHEN n < 12000 THEN 'e[0-9]' WHEN n < 20000 THEN 'w+' WHEN n % 2 = 0 THEN '[as]' END, CASE WHEN n % 7 = 0 THEN 'none' ELSE '2024-03-' || 1 + n % 28 END FROM generate_series(1, 24000) n
----
done INSERT 24000

SELECT sum(length(x) * (n % 101)), count(x), count(DISTINCT x) FROM (SELECT n, regexp_replace(url, '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS x FROM repeated_pages) p
----
sum:bigint | count:bigint | count:bigint
13859612 | 21819 | 6811

SELECT sum(length(x) * (n % 101)), count(x), count(DISTINCT x) FROM (SELECT n, regexp_replace(url, pattern, '<>', 'g') AS x FROM repeated_pages) p
----
sum:bigint | count:bigint | count:bigint
25765223 | 20001 | 7178

SELECT sum(length(x) * (n % 101)), count(x), count(DISTINCT x) FROM (SELECT n, substring(url FROM 'site(.*7)') AS x FROM repeated_pages) p
----
sum:bigint | count:bigint | count:bigint
178795 | 2489 | 9

SELECT count(*), sum(n) FROM repeated_pages WHERE url ~* '(SITE|é)[0-9]*3\.'
----
count:bigint | sum:bigint
2057 | 24720686

SELECT sum(regexp_count(url, '[0-9]') * (n % 101)), count(DISTINCT md5(url)), sum(length(repeat(url, 40))) FROM repeated_pages
----
sum:bigint | count:bigint | sum:bigint
4986118 | 7199 | 22521040

SELECT sum(extract(day FROM to_date(number, 'YYYY-MM-DD')) * (n % 101)), max(number::timestamp) FROM repeated_pages WHERE n % 7 > 0
----
sum:numeric | max:timestamp
15412598 | 2024-03-28 00:00:00

SELECT count(CASE WHEN n % 7 > 0 OR n = 23996 THEN to_date(number, 'YYYY-MM-DD') END) FROM repeated_pages
----
error 22007

DROP TABLE repeated_pages
----
done DROP
