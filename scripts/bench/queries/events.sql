-- name: 01 filtered totals
SELECT count(*), sum(revenue), avg(duration_ms) FROM events WHERE is_mobile AND screen_width >= 800;

-- name: 02 distinct visitors
SELECT count(DISTINCT visitor_id) FROM events;

-- name: 03 distinct searches
SELECT count(DISTINCT search_phrase) FROM events;

-- name: 04 visitors by region
SELECT region_id, count(*), avg(screen_width), count(DISTINCT visitor_id) AS visitors
FROM events GROUP BY region_id ORDER BY visitors DESC, region_id LIMIT 10;

-- name: 05 top searches
SELECT search_phrase, count(*) AS searches FROM events WHERE search_phrase <> ''
GROUP BY search_phrase ORDER BY searches DESC, search_phrase LIMIT 10;

-- name: 06 top visitors
SELECT visitor_id, count(*) AS hits FROM events GROUP BY visitor_id ORDER BY hits DESC, visitor_id LIMIT 10;

-- name: 07 top pages
SELECT url, count(*) AS hits FROM events GROUP BY url ORDER BY hits DESC, url LIMIT 10;

-- name: 08 many groups
SELECT address, site_id, count(*) AS hits, sum(duration_ms), avg(screen_width)
FROM events GROUP BY address, site_id ORDER BY hits DESC, address, site_id LIMIT 10;

-- name: 09 LIKE
SELECT count(*) FROM events WHERE url LIKE '%shubra%';

-- name: 10 ILIKE
SELECT country, count(*), min(url) FROM events WHERE title ILIKE '%DORKA%' AND url NOT LIKE '%/help/%'
GROUP BY country ORDER BY country;

-- name: 11 regexp_replace
SELECT regexp_replace(referrer, '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS host, count(*) AS hits, avg(length(referrer))
FROM events WHERE referrer <> '' GROUP BY 1 ORDER BY hits DESC, host LIMIT 25;

-- name: 12 split_part
SELECT split_part(url, '/', 4) AS section, count(*), avg(length(title)) FROM events GROUP BY 1 ORDER BY 1;

-- name: 13 extract
SELECT extract(day FROM happened) AS day, extract(hour FROM happened) AS hour, count(*), sum(duration_ms)
FROM events GROUP BY 1, 2 ORDER BY 1, 2;

-- name: 14 a site by minute
SELECT date_trunc('minute', happened) AS minute, count(*) AS hits FROM events
WHERE site_id = 2 AND kind = 'view' AND happened >= '2024-03-10' AND happened < '2024-03-13'
GROUP BY 1 ORDER BY hits DESC, minute LIMIT 10;

-- name: 15 top N, whole rows
SELECT id, happened, visitor_id, address, site_id, region_id, country, kind, url, title, referrer, search_phrase, user_agent, duration_ms
FROM events WHERE kind <> 'error' ORDER BY duration_ms DESC, id LIMIT 10;

-- name: 16 top N by text
SELECT search_phrase, id FROM events WHERE search_phrase <> '' ORDER BY search_phrase, id LIMIT 10;

-- name: 17 browsers
SELECT CASE WHEN user_agent LIKE '%Android%' OR user_agent LIKE '%iPhone%' THEN 'phone' ELSE 'desk' END AS device,
       lower(split_part(split_part(user_agent, ') ', 2), '/', 1)) AS browser, count(*), count(DISTINCT region_id)
FROM events GROUP BY 1, 2 ORDER BY 1, 2;

-- name: 18 percentiles
SELECT kind, percentile_cont(0.5) WITHIN GROUP (ORDER BY duration_ms), percentile_disc(0.99) WITHIN GROUP (ORDER BY duration_ms)
FROM events GROUP BY kind ORDER BY kind;

-- name: 19 sessions
SELECT count(*) FILTER (WHERE previous IS NULL OR happened > previous + interval '30 minutes'), count(*)
FROM (SELECT happened, lag(happened) OVER (PARTITION BY visitor_id ORDER BY id) AS previous FROM events) AS steps;

-- name: 20 ranks
SELECT country, site_id, spent, place
FROM (SELECT country, site_id, sum(revenue) AS spent, rank() OVER (PARTITION BY country ORDER BY sum(revenue) DESC) AS place
      FROM events WHERE kind = 'purchase' GROUP BY country, site_id) AS ranked
WHERE place <= 3 ORDER BY country, place, site_id;
