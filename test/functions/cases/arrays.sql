ARRAY[1, 2::bigint], ARRAY['a'::text, NULL], ARRAY[1.5, 2.5], ARRAY[]::int[], ARRAY['a b', ''], ARRAY[NULL]
('{1,2,3}'::int[])[2], ('{1,2,3}'::int[])[0], ('{1,2,3}'::int[])[-1], ('{1,2,3}'::int[])[4], ('{a}'::text[])[1::bigint]
('{1,2,3}'::int[])[2:3], ('{1,2,3}'::int[])[-1:1], ('{1,2,3}'::int[])[3:2], ('{1,2,3}'::int[])[2:], ('{1,2,3}'::int[])[:2], ('{1,2,3}'::int[])[1:-1], ('{1,2,3}'::int[])[5:9]
cardinality('{1,2}'::int[]), cardinality('{}'::int[]), array_length('{1,2}'::int[], 1), array_length('{}'::int[], 1), array_length('{1}'::int[], 2), array_lower('{5}'::int[], 1), array_upper('{5,6}'::int[], 1), array_ndims('{1}'::int[])
'{1}'::int[] || '{2}'::int[], '{1}'::int[] || 2, 0 || '{1}'::int[], '{a}'::text[] || 'b'::text, '{1}'::int[] || '{2,3}', array_append('{1}'::int[], 2::bigint), array_prepend(1, '{}'::int[])
array_cat('{1}'::int[], '{2}'::int[])
'{1,2,3}'::int[] @> '{3,1}'::int[], '{1,NULL}'::int[] @> '{NULL}'::int[], '{1}'::int[] <@ '{1,2}'::int[], '{1}'::int[] @> '{}'::int[], '{1,2}'::int[] && '{2,3}'::int[], '{NULL}'::int[] && '{NULL}'::int[]
array_position('{a,NULL,b}'::text[], 'b'::text), array_position('{1}'::int[], 2), array_positions('{1,2,1,NULL}'::int[], 1), array_remove('{1,2,NULL}'::int[], 1), array_replace('{1,2,NULL}'::int[], 1, 3)
array_to_string('{1,NULL,3}'::int[], ','::text), array_to_string('{t,NULL}'::boolean[], ','::text, '*'::text), array_to_string('{}'::text[], ',')
SELECT unnest('{1,NULL}'::int[]), unnest(ARRAY['a', 'b', 'c']), generate_subscripts('{5,6}'::int[], 1)
SELECT * FROM unnest('{1,2}'::int[], '{a}'::text[]) WITH ORDINALITY
SELECT * FROM unnest(NULL::int[]) WITH ORDINALITY
SELECT * FROM generate_series(5, 1, -2) WITH ORDINALITY
SELECT * FROM generate_series(1, NULL)
SELECT * FROM generate_series(3, 1)
SELECT * FROM generate_series(1, 3, 0)
SELECT generate_series(1, 2), generate_series(2147483646, 2147483647), generate_series(1::bigint, 3)
SELECT * FROM generate_series(0.5, 2, 0.5)
SELECT * FROM generate_series(1, (SELECT 2))
SELECT x, y, n FROM generate_series(0, 2) x, generate_series(1, x) WITH ORDINALITY s(y, n) ORDER BY 1, 2
SELECT x, y FROM generate_series(0, 2) x LEFT JOIN unnest(ARRAY[x, x + 1]) y ON y > 1 ORDER BY 1, 2
SELECT x, ARRAY(SELECT y FROM generate_series(1, x) y ORDER BY -y) FROM generate_series(0, 3) x ORDER BY 1
