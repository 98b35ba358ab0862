CREATE EXTENSION IF NOT EXISTS citext WITH SCHEMA public
----
done CREATE

CREATE TABLE people (email public.citext PRIMARY KEY, nick citext UNIQUE, tags citext[], n int)
----
done CREATE

INSERT INTO people VALUES ('Ann@Example.org', 'ANN', '{Red,blue}', 1), ('bob@example.org', NULL, '{}', 2), ('Carl@X.org', 'Élodie', NULL, 3), ('_d@x.org', 'd', '{RED}', 4)
----
done INSERT 4

SELECT * FROM people ORDER BY email
----
email:citext | nick:citext | tags:citext[] | n:integer
_d@x.org | d | {RED} | 4
Ann@Example.org | ANN | {Red,blue} | 1
bob@example.org | NULL | {} | 2
Carl@X.org | Élodie | NULL | 3

INSERT INTO people (email) VALUES ('ANN@example.ORG')
----
error 23505

INSERT INTO people (email, nick) VALUES ('e@x.org', 'éLODIE')
----
error 23505

INSERT INTO people (email) VALUES ('new@x.org'), ('NEW@x.org')
----
error 23505

INSERT INTO people (email, n) VALUES ('BOB@EXAMPLE.ORG', 20) ON CONFLICT (email) DO UPDATE SET n = excluded.n RETURNING email, n
----
email:citext | n:integer
bob@example.org | 20

INSERT INTO people (email) SELECT upper(email) FROM people ON CONFLICT DO NOTHING
----
done INSERT 0

INSERT INTO people (email, n) SELECT 'User' || i, i FROM generate_series(100, 1299) i
----
done INSERT 1200

INSERT INTO people (email, n) SELECT 'uSER' || i, i FROM generate_series(1299, 2500) i
----
error 23505

DELETE FROM people WHERE email LIKE 'USER%'
----
done DELETE 1200

SELECT n FROM people WHERE email = $1
---- ["ann@example.org"]
n:integer
1

SELECT n, email = 'ann@example.org' AS plain, email = 'ann@example.org'::text AS as_text, email = 'ann@example.org'::varchar AS as_varchar, email < 'C' AS less, email IN ('CARL@x.org', 'z') AS among, nick = ANY ('{ann,D}') AS anyone FROM people ORDER BY n
----
n:integer | plain:boolean | as_text:boolean | as_varchar:boolean | less:boolean | among:boolean | anyone:boolean
1 | t | f | f | t | f | t
3 | f | f | f | f | t | f
4 | f | f | f | t | f | t
20 | f | f | f | t | f | NULL

SELECT min(email), max(email), count(DISTINCT substr(email, length(email) - 4)::citext), string_agg(email, ',' ORDER BY email DESC) FROM people
----
min:citext | max:citext | count:bigint | string_agg:text
_d@x.org | Carl@X.org | 2 | bob@example.org,_d@x.org,Carl@X.org,Ann@Example.org

SELECT a.n, b.n FROM people a JOIN people b ON a.email = upper(b.email)::citext ORDER BY 1
----
n:integer | n:integer
1 | 1
3 | 3
4 | 4
20 | 20

SELECT lower(s), count(*) FROM (SELECT (CASE WHEN customer_id % 2 = 0 THEN upper(name) ELSE name END)::citext AS s FROM customers UNION ALL SELECT lower(name)::citext FROM customers) t GROUP BY s ORDER BY s LIMIT 5
----
lower:text | count:bigint
"" | 2
" acorn" | 2
100% wool | 2
acorn | 6
"acorn " | 2

SELECT email FROM people EXCEPT SELECT 'CARL@X.ORG' ORDER BY 1
----
email:citext
_d@x.org
Ann@Example.org
bob@example.org

SELECT n, tags @> '{red}' AS has, tags = '{RED,BLUE}' AS same, array_position(tags, 'BLUE'), tags::text[] AS texts, greatest(email, 'b'), nullif(nick, 'ann') FROM people ORDER BY n
----
n:integer | has:boolean | same:boolean | array_position:integer | texts:text[] | greatest:citext | nullif:citext
1 | t | t | 2 | {Red,blue} | b | NULL
3 | NULL | NULL | NULL | NULL | Carl@X.org | Élodie
4 | t | f | NULL | {RED} | b | d
20 | f | f | NULL | {} | bob@example.org | NULL

SELECT n, email LIKE 'a%' AS a, email NOT LIKE '%X.ORG' AS b, email ~ '^c' AS c, email !~ 'EXAMPLE'::text AS d, email SIMILAR TO '(A|B)%' AS e, email LIKE ANY ('{C%,A%}') AS f, 'ANN' LIKE nick AS g, 'ann'::text LIKE nick AS h FROM people ORDER BY n
----
n:integer | a:boolean | b:boolean | c:boolean | d:boolean | e:boolean | f:boolean | g:boolean | h:boolean
1 | t | t | f | f | t | t | t | f
3 | f | f | t | t | f | t | f | f
4 | f | f | f | t | f | f | f | f
20 | f | t | f | f | t | f | NULL | NULL

SELECT strpos(email, 'EX'), position('EX' IN email), replace(email, '.ORG', '!'), split_part(email, 'x', 1), translate(email, 'ab', '12'), email || '!' AS joined, length(email), strpos(email, 'EX'::text) AS exact FROM people ORDER BY n
----
strpos:integer | position:integer | replace:text | split_part:text | translate:text | joined:text | length:integer | exact:integer
5 | 0 | Ann@Example! | Ann@E | 1nn@Ex1mple.org | Ann@Example.org! | 15 | 0
0 | 0 | Carl@X! | Carl@ | C1rl@X.org | Carl@X.org! | 10 | 0
0 | 0 | _d@x! | _d@ | _d@x.org | _d@x.org! | 8 | 0
5 | 0 | bob@example! | bob@e | 2o2@ex1mple.org | bob@example.org! | 15 | 0

SELECT regexp_match(email, '(A)(.)'), regexp_match(email, 'A', 'c') AS cased, regexp_replace(email, 'O', '0', 'g'), regexp_split_to_array(email, 'X') FROM people ORDER BY n
----
regexp_match:text[] | cased:text[] | regexp_replace:text | regexp_split_to_array:text[]
{A,n} | {A} | Ann@Example.0rg | {Ann@E,ample.org}
{a,r} | NULL | Carl@X.0rg | {Carl@,.org}
NULL | NULL | _d@x.0rg | {_d@,.org}
{a,m} | NULL | b0b@example.0rg | {bob@e,ample.org}

SELECT 12::citext, '12'::citext::int, true::citext, 'abc'::citext::char(2), 'a  '::char(3)::citext, '{1,2}'::citext::int[], ARRAY[1]::citext[], to_json('A'::citext), coalesce(NULL::citext, 'A'::text)
----
citext:citext | int4:integer | citext:citext | bpchar:char | citext:citext | int4:integer[] | array:citext[] | to_json:json | coalesce:text
12 | 12 | true | ab | a | {1,2} | {1} | "\"A\"" | A

UPDATE people SET nick = n RETURNING nick
---- unordered
nick:citext
1
20
3
4

DROP TABLE people
----
done DROP
