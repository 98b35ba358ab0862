-- Every character that the oldest PostgreSQL which we test with knows. Later versions of Unicode changed the last few.
SELECT c / 4096, md5(string_agg(lower(s) || upper(s) || initcap(s || 'a') || (s ~ '[[:alpha:]]')::int || (s ~ '[[:upper:]]')::int || (s ~ '[[:lower:]]')::int || (s ~ '\s')::int || (s ~ '\W')::int || (s ~ '[[:punct:]]')::int || (s ~ '[[:cntrl:]]')::int || (s ~ '\d')::int, '' ORDER BY c)) FROM (SELECT c, chr(c) AS s FROM generate_series(1, 42999) c WHERE c NOT IN (3315, 3790, 12783) AND c NOT BETWEEN 12284 AND 12287) t GROUP BY 1 ORDER BY 1
lower('ÉLODIE İ ΣΑΣ ẞ Ⱥ 𐐀'::text), upper('élodie ß ǆ ı ſ ς ⱥ 𐐨 ﬁ'::text), initcap('élodie ÉCOLE-été ǆx l''ÎLE ٣a हिंदी'::text)
'Élodie'::text ILIKE 'éLO%'::text, 'İ'::text ILIKE 'i', 'ς'::text ILIKE 'Σ', 'É'::char(2) ILIKE 'é_', 'É'::text ILIKE ANY (ARRAY['x', 'é']), 'É'::text !~* ALL (ARRAY['é'])
'É'::text ~* 'é', 'ǅ'::text ~* 'ǅ', 'Ж'::text ~* '[а-я]', 'Ж'::text ~* '[^ж]', 'é'::text ~* '[[:upper:]]', '中'::text ~* '[[:lower:]]', 'k'::text ~* '[\u2120-\u212f]', 'é'::text ~ '[^\W]', '€'::text ~ '[^\w\s]', 'ab'::text ~ U&'(?x)a\2003b'
regexp_replace('été à Noël'::text, '\m\w', '[\&]', 'g'), regexp_split_to_array('aé€b'::text, '\y'), regexp_count('éÉe'::text, 'É', 1, 'i'), substring('1 çà 2'::text FROM '[[:alpha:]]+'), 'é'::text SIMILAR TO '[[:alpha:]]'
-- Under "C", and how a collation passes from arguments to results.
lower('É'::text COLLATE "C"), upper('é' COLLATE "POSIX"), initcap('éa'::varchar(3) COLLATE "C"), lower('É'::char(2) COLLATE "C"), lower('É'::text) COLLATE "C", lower('É'::text COLLATE "C.utf8")
'É'::text ILIKE 'é' COLLATE "C", 'É'::text COLLATE "C" ~* 'é', 'é'::text COLLATE "C" ~ '\w', 'é'::text COLLATE "C" ~ '\W', 'éa'::text COLLATE "C" ~ '\ma', 'É'::text COLLATE "C" ILIKE ANY (ARRAY['é']), 'É'::text ~* ANY (ARRAY['é' COLLATE "C"]), 'é'::char(2) COLLATE "C" !~* 'É'
lower('É'::text || 'À' COLLATE "C"), lower(coalesce('É'::text COLLATE "C", 'x')), lower(CASE WHEN 1 > 0 THEN 'É'::text ELSE 'x' COLLATE "C" END), lower(('É'::text COLLATE "C")::varchar), lower(concat(1, 'É'::text COLLATE "C")), lower((ARRAY['É'::text COLLATE "C"])[1])
lower('É'::text || length('É'::text COLLATE "C")), lower(CASE 'a'::text COLLATE "C" WHEN 'a' THEN 'É'::text END), lower(('É'::text COLLATE "C") COLLATE "default"), upper(lower('Éà'::text COLLATE "C")), regexp_replace('éa'::text, '\w', '-' COLLATE "C", 'g')
SELECT lower('É'::name), lower('É'::name::text), 'é'::name ~ '\w', 'é'::name ~ '\w' COLLATE "default"
SELECT lower(c), lower(d), lower(c || d), lower(c || d COLLATE "default"), lower(e || c) FROM (SELECT s COLLATE "C" AS c, s AS d, s COLLATE "default" AS e FROM (VALUES ('É')) v(s)) t
SELECT lower(s) FROM (SELECT 'É' UNION ALL SELECT 'À' COLLATE "C") t(s) ORDER BY 1
SELECT lower(s) FROM (VALUES ('É'), ('À' COLLATE "C")) t(s) ORDER BY s COLLATE "C"
WITH w AS (SELECT s COLLATE "C" AS c FROM (VALUES ('É')) v(s) GROUP BY s) SELECT lower(c), lower((SELECT c FROM w)), lower(array_to_string(ARRAY(SELECT c FROM w), '')) FROM w
SELECT lower(max(s COLLATE "C")), lower(string_agg(s, '' ORDER BY s COLLATE "C")), lower(min(s)) FROM (VALUES ('É'), ('À')) v(s)
SELECT DISTINCT s COLLATE "C", lower(s COLLATE "C"), lower(lag(s COLLATE "C") OVER (ORDER BY s COLLATE "C")) FROM (VALUES ('É'), ('À')) v(s) GROUP BY s COLLATE "C" ORDER BY s COLLATE "C"
SELECT lower(u), regexp_matches('éa' COLLATE "C", '\w', 'g') FROM unnest(ARRAY['É'] COLLATE "C") u
'a' COLLATE "de-x-icu"
