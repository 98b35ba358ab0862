-- name: 01 star, 8 tables
SELECT count(*), min(f.title), min(c.name)
FROM kinds k, company_roles cr, companies c, keywords w, film_companies fc, film_keywords fk, ratings r, films f
WHERE k.name = 'movie' AND cr.name = 'production' AND c.country = 'de' AND w.name LIKE 'dor%' AND r.rating > 8 AND f.year > 2010
  AND k.id = f.kind_id AND cr.id = fc.role_id AND c.id = fc.company_id AND w.id = fk.keyword_id
  AND fc.film_id = f.id AND fk.film_id = f.id AND r.id = f.id AND fc.film_id = fk.film_id;

-- name: 02 agreeing, 8 tables
SELECT count(*), min(p.name), min(f.title)
FROM people p, credits cs, roles ro, films f, film_companies fc, companies c, facts x, fact_types xt
WHERE p.country = 'jp' AND c.country = 'jp' AND xt.name = 'country' AND x.fact = 'jp' AND ro.name = 'actress' AND cs.note = '(voice)'
  AND p.id = cs.person_id AND ro.id = cs.role_id AND cs.film_id = f.id AND fc.film_id = f.id AND c.id = fc.company_id
  AND x.film_id = f.id AND xt.id = x.type_id AND f.year < 2005;

-- name: 03 opposed, 9 tables
SELECT count(*), min(p.name), max(r.votes)
FROM films f, ratings r, credits cs, people p, roles ro, film_companies fc, companies c, film_keywords fk, keywords w
WHERE f.year < 1990 AND r.rating > 7 AND p.country = 'us' AND c.country IN ('se', 'es') AND ro.name IN ('writer', 'director')
  AND w.name LIKE '%ka' AND r.id = f.id AND cs.film_id = f.id AND p.id = cs.person_id AND ro.id = cs.role_id
  AND fc.film_id = cs.film_id AND c.id = fc.company_id AND fk.film_id = fc.film_id AND w.id = fk.keyword_id;

-- name: 04 common key, 9 tables
SELECT count(*), min(f.title), min(x.fact)
FROM keywords w, film_keywords fk, films f, kinds k, facts x, fact_types xt, credits cs, roles ro, people p
WHERE w.name = 'rokaka' AND k.name IN ('movie', 'series') AND xt.name = 'genre' AND x.fact IN ('horror', 'thriller')
  AND ro.name = 'composer' AND p.gender = 'f' AND p.name LIKE '%mi%' AND f.year BETWEEN 1980 AND 2008
  AND w.id = fk.keyword_id AND fk.film_id = f.id AND k.id = f.kind_id AND x.film_id = f.id AND xt.id = x.type_id
  AND cs.film_id = f.id AND ro.id = cs.role_id AND p.id = cs.person_id;

-- name: 05 chain, 10 tables
SELECT count(*), min(a.title), min(b.title)
FROM companies c, film_companies fc, films a, links l, link_types lt, films b, ratings r, film_keywords fk, keywords w, kinds k
WHERE c.country = 'fr' AND lt.name = 'remake of' AND r.rating < 8 AND w.name LIKE 'sul%' AND k.name = 'movie' AND a.year >= b.year
  AND c.id = fc.company_id AND fc.film_id = a.id AND l.film_id = a.id AND lt.id = l.type_id AND b.id = l.linked_id
  AND r.id = b.id AND fk.film_id = b.id AND w.id = fk.keyword_id AND k.id = b.kind_id;

-- name: 06 cycle, 10 tables
SELECT count(*), min(p.name), min(f.title)
FROM films f, credits acts, credits directs, roles ra, roles rd, people p, film_companies fc, companies c, company_roles cr, kinds k
WHERE ra.name = 'actor' AND rd.name = 'director' AND cr.name = 'production' AND k.name = 'short' AND f.year < 2009
  AND acts.film_id = f.id AND directs.film_id = f.id AND ra.id = acts.role_id AND rd.id = directs.role_id
  AND p.id = acts.person_id AND p.id = directs.person_id AND fc.film_id = f.id AND c.id = fc.company_id
  AND c.country = p.country AND cr.id = fc.role_id AND k.id = f.kind_id;

-- name: 07 two facts, 11 tables
SELECT count(*), min(budget.fact), min(f.title), min(p.name)
FROM fact_types gt, fact_types bt, facts genre, facts budget, credits cs, roles ro, people p, ratings r, film_keywords fk, keywords w, films f
WHERE gt.name = 'genre' AND bt.name = 'budget' AND genre.fact = 'western' AND budget.fact LIKE '$1__,000' AND ro.name = 'producer'
  AND cs.note IS NULL AND p.gender = 'm' AND r.votes < 500 AND (w.name LIKE 'ten%' OR w.name LIKE 'va%')
  AND gt.id = genre.type_id AND bt.id = budget.type_id AND genre.film_id = f.id AND budget.film_id = f.id AND cs.film_id = f.id
  AND ro.id = cs.role_id AND p.id = cs.person_id AND r.id = f.id AND fk.film_id = f.id AND w.id = fk.keyword_id;

-- name: 08 rare name, 12 tables
SELECT count(*), min(f.title), min(c.name), min(w.name)
FROM films f, kinds k, facts x, fact_types xt, film_companies fc, companies c, company_roles cr, film_keywords fk, keywords w,
     credits cs, roles ro, people p
WHERE p.name LIKE 'wex%zen%' AND k.name <> 'game' AND xt.name = 'language' AND cr.name = 'distribution' AND c.country <> 'us'
  AND ro.name LIKE 'act%' AND f.year < 2009 AND k.id = f.kind_id AND x.film_id = f.id AND xt.id = x.type_id AND fc.film_id = f.id
  AND c.id = fc.company_id AND cr.id = fc.role_id AND fk.film_id = f.id AND w.id = fk.keyword_id AND cs.film_id = f.id
  AND ro.id = cs.role_id AND p.id = cs.person_id;

-- name: 09 two stars, 14 tables
SELECT count(*), min(ca.name), min(cb.name), min(a.title), min(b.title)
FROM companies ca, companies cb, film_companies fa, film_companies fb, company_roles cra, company_roles crb, ratings ra, ratings rb,
     kinds ka, kinds kb, films a, films b, links l, link_types lt
WHERE ca.country = 'us' AND cb.country = 'gb' AND cra.name = 'production' AND crb.name = 'effects' AND rb.rating < 7.5 AND ra.votes > 10
  AND ka.name = 'series' AND kb.name IN ('series', 'episode') AND lt.name IN ('follows', 'spoofs') AND b.year BETWEEN 2000 AND 2015
  AND ca.id = fa.company_id AND cb.id = fb.company_id AND cra.id = fa.role_id AND crb.id = fb.role_id AND fa.film_id = a.id
  AND fb.film_id = b.id AND ra.id = a.id AND rb.id = b.id AND ka.id = a.kind_id AND kb.id = b.kind_id AND l.film_id = a.id
  AND l.linked_id = b.id AND lt.id = l.type_id;

-- name: 10 all, 15 tables
SELECT count(*), min(f.title), min(p.name), min(c.name)
FROM kinds k, roles ro, company_roles cr, fact_types xt, link_types lt, keywords w, companies c, people p, films f, ratings r,
     credits cs, film_companies fc, film_keywords fk, facts x, links l
WHERE k.name = 'movie' AND ro.name = 'actress' AND cr.name = 'production' AND xt.name = 'genre' AND lt.name = 'references'
  AND w.name LIKE '%roka%' AND c.country = 'us' AND p.country = 'us' AND p.gender = 'f' AND f.year < 2012 AND r.rating > 6
  AND cs.note = '(uncredited)' AND x.fact = 'drama'
  AND k.id = f.kind_id AND ro.id = cs.role_id AND cr.id = fc.role_id AND xt.id = x.type_id AND lt.id = l.type_id AND w.id = fk.keyword_id
  AND c.id = fc.company_id AND p.id = cs.person_id AND r.id = f.id AND cs.film_id = f.id AND fc.film_id = f.id AND fk.film_id = f.id
  AND x.film_id = f.id AND l.film_id = f.id;
