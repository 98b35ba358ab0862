-- name: 21 daily actives and the week's mean
SELECT day, visitors, avg(visitors) OVER (ORDER BY day ROWS 6 PRECEDING) AS week_mean
FROM (SELECT CAST(happened AS date) AS day, count(DISTINCT visitor_id) AS visitors FROM events GROUP BY 1) AS days
ORDER BY day;

-- name: 22 funnel
SELECT count(*) AS viewed, count(*) FILTER (WHERE carted > viewed) AS carted,
  count(*) FILTER (WHERE carted > viewed AND bought > carted) AS bought
FROM (
  SELECT min(happened) FILTER (WHERE kind = 'view') AS viewed, min(happened) FILTER (WHERE kind = 'cart') AS carted,
    max(happened) FILTER (WHERE kind = 'purchase') AS bought
  FROM events GROUP BY visitor_id
) AS visitors
WHERE viewed IS NOT NULL;

-- name: 23 weekly retention
WITH weeks AS (SELECT DISTINCT visitor_id, CAST(date_trunc('week', happened) AS date) AS week FROM events),
  cohorts AS (SELECT visitor_id, min(week) AS cohort FROM weeks GROUP BY visitor_id)
SELECT cohort, week - cohort AS days_later, count(*) AS visitors
FROM weeks JOIN cohorts USING (visitor_id)
GROUP BY 1, 2 ORDER BY 1, 2;

-- name: 24 sessions in one country
SELECT is_mobile, count(*) AS events,
  count(*) FILTER (WHERE previous IS NULL OR happened > previous + INTERVAL '30 minutes') AS sessions
FROM (
  SELECT is_mobile, happened, lag(happened) OVER (PARTITION BY visitor_id ORDER BY id) AS previous
  FROM events WHERE country = 'DE'
) AS steps
GROUP BY is_mobile ORDER BY is_mobile;

-- name: 25 revenue with subtotals
SELECT country, is_mobile, count(*) AS orders, sum(revenue) AS revenue, max(revenue) AS largest
FROM events WHERE kind = 'purchase'
GROUP BY ROLLUP (country, is_mobile) ORDER BY country NULLS LAST, is_mobile NULLS LAST;

-- name: 26 errors by browser
SELECT substring(user_agent, strpos(user_agent, ') ') + 2) AS browser, count(*) AS events,
  sum(CASE WHEN kind = 'error' THEN 1 ELSE 0 END) AS errors
FROM events GROUP BY 1 HAVING count(*) >= 100 ORDER BY errors DESC, browser LIMIT 25;

-- name: 27 abandoned carts
SELECT country, count(*) AS carts
FROM events AS c
WHERE kind = 'cart' AND NOT EXISTS (
  SELECT 1 FROM events AS p
  WHERE p.kind = 'purchase' AND p.visitor_id = c.visitor_id AND p.happened BETWEEN c.happened AND c.happened + INTERVAL '1 day'
)
GROUP BY country ORDER BY carts DESC, country;

-- name: 28 landing pages
SELECT url, count(*) AS landings
FROM (SELECT DISTINCT ON (visitor_id) url FROM events WHERE happened < TIMESTAMP '2024-03-08' ORDER BY visitor_id, id) AS firsts
GROUP BY url ORDER BY landings DESC, url LIMIT 20;

-- name: 29 deciles of spending
SELECT decile, count(*) AS buyers, sum(spent) AS spent, min(spent) AS least
FROM (
  SELECT sum(revenue) AS spent, ntile(10) OVER (ORDER BY sum(revenue) DESC) AS decile
  FROM events WHERE revenue IS NOT NULL GROUP BY visitor_id
) AS buyers
GROUP BY decile ORDER BY decile;

-- name: 30 fastest growing sites
SELECT site_id, earlier, later, later - earlier AS growth
FROM (
  SELECT site_id, count(*) FILTER (WHERE happened < TIMESTAMP '2024-03-22') AS earlier,
    count(*) FILTER (WHERE happened >= TIMESTAMP '2024-03-22') AS later
  FROM events WHERE happened >= TIMESTAMP '2024-03-15' AND happened < TIMESTAMP '2024-03-29' GROUP BY site_id
) AS sites
ORDER BY growth DESC, site_id LIMIT 20;

-- name: 31 words searched for
SELECT word, count(*) AS searches
FROM (SELECT unnest(string_to_array(search_phrase, ' ')) AS word FROM events WHERE search_phrase <> '') AS words
GROUP BY word ORDER BY searches DESC, word LIMIT 30;

-- name: 32 histogram of durations
SELECT least(duration_ms - duration_ms % 2500, 50000) AS bucket, count(*) AS events, count(*) FILTER (WHERE is_mobile) AS mobile
FROM events WHERE kind IN ('view', 'scroll') GROUP BY 1 ORDER BY 1;

-- name: 33 likely robots
SELECT address, count(*) AS events, count(DISTINCT site_id) AS sites, min(happened) AS first_seen, max(happened) AS last_seen
FROM events WHERE referrer = '' GROUP BY address HAVING count(*) > 50 ORDER BY events DESC, address LIMIT 20;

-- name: 34 what buyers search for
SELECT search_phrase, count(*) AS searches
FROM events
WHERE search_phrase <> '' AND visitor_id IN (SELECT visitor_id FROM events WHERE revenue > 500)
GROUP BY search_phrase ORDER BY searches DESC, search_phrase LIMIT 20;

-- name: 35 next steps
SELECT kind, next_kind, count(*) AS steps
FROM (
  SELECT kind, lead(kind) OVER (PARTITION BY visitor_id ORDER BY id) AS next_kind FROM events WHERE site_id <= 3
) AS pairs
WHERE next_kind IS NOT NULL GROUP BY kind, next_kind ORDER BY steps DESC, kind, next_kind;

-- name: 36 purchases far above their site's mean
SELECT e.id, e.site_id, e.revenue, e.title
FROM events AS e
WHERE e.kind = 'purchase' AND e.revenue > 5 * (SELECT avg(revenue) FROM events AS o WHERE o.site_id = e.site_id)
ORDER BY e.revenue DESC, e.id LIMIT 20;

-- name: 37 visitors who left
SELECT count(*) AS visitors FROM (
  SELECT visitor_id FROM events WHERE happened < TIMESTAMP '2024-03-08'
  EXCEPT
  SELECT visitor_id FROM events WHERE happened >= TIMESTAMP '2024-03-24'
) AS gone;

-- name: 38 channels
SELECT CASE WHEN referrer = '' THEN 'direct' WHEN search_phrase <> '' THEN 'search'
    WHEN referrer LIKE 'https://www.%' THEN 'large site' ELSE 'other site' END AS channel,
  count(*) AS events, coalesce(sum(revenue), 0) AS revenue, avg(duration_ms) AS duration
FROM events GROUP BY 1 ORDER BY 1;

-- name: 39 the worst five minutes
SELECT date_trunc('hour', happened) AS hour, CAST(floor(extract(minute FROM happened) / 5) AS integer) AS part,
  count(*) AS errors, count(DISTINCT url) AS pages
FROM events WHERE kind = 'error' GROUP BY 1, 2 ORDER BY errors DESC, 1, 2 LIMIT 10;

-- name: 40 the trail of the largest purchase's buyer
SELECT happened, kind, url, referrer, user_agent, revenue
FROM events
WHERE visitor_id = (SELECT visitor_id FROM events WHERE revenue IS NOT NULL ORDER BY revenue DESC, id LIMIT 1)
ORDER BY id DESC LIMIT 50;
