SELECT name FROM customers ORDER BY name COLLATE "de-x-icu", customer_id LIMIT 25
----
name:varchar
""
" Acorn"
100% Wool
acorn
Acorn
ACORN
"Acorn "
Ångström
back\slash
Birch & Co
Comma, Inc
Dune
éclair
Éclair
Ember
Fjord
Grove
Heath
Islet
Jetty
Knoll
Lagoon
Mesa
Nook
"NULL"

SELECT name FROM customers WHERE name COLLATE "sv-x-icu" >= 'z' ORDER BY name COLLATE "sv-x-icu" DESC LIMIT 11
----
name:varchar
森の店
Кедр
Ångström
Zebra
zebra

SELECT count(*) FROM customers WHERE name BETWEEN 'a' COLLATE "en-US-x-icu" AND 'F' COLLATE "en-US-x-icu"
----
error 42601

SELECT count(*) FROM customers WHERE name COLLATE "de-x-icu" IN (SELECT name FROM customers WHERE tier = 1)
----
count:bigint
18

SELECT region, min(name COLLATE "de-x-icu"), max(name COLLATE "de-x-icu"), max(name) FROM customers GROUP BY 1 ORDER BY region COLLATE "de-x-icu"
----
region:varchar | min:text | max:text | max:text
"" | "" | Dune | Dune
east | " Acorn" | zebra | zebra
north | 100% Wool | Zebra | Éclair
North | Grove | 森の店 | 森の店
"north " | back\slash | Nook | back\slash
south | acorn | Кедр | Кедр
süd | Jetty | under_score | under_score
west | Mesa | Mesa | Mesa
NULL | Ångström | The "Best" Shop | Ångström

SELECT DISTINCT note COLLATE "und-x-icu" FROM orders ORDER BY 1 DESC LIMIT 20
----
note:varchar
NULL
急ぎ
why?
say "hi"
"NULL"
naïve
it's late
"gift "
Gift
gift
end\
axb
a\b
a_b
500 off
50% off
$1 {x}
\N
" "
""

SELECT customer_id, rank() OVER (PARTITION BY tier ORDER BY name COLLATE "tr-x-icu") FROM customers ORDER BY 1, 2 LIMIT 20
----
customer_id:integer | rank:bigint
-7 | 8
0 | 7
1 | 2
2 | 1
3 | 3
4 | 2
5 | 1
6 | 4
7 | 5
8 | 14
9 | 2
10 | 1
11 | 6
12 | 15
13 | 7
14 | 6
15 | 7
16 | 16
17 | 3
18 | 18

SELECT string_agg(DISTINCT upper(region COLLATE "tr-x-icu"), ','), percentile_disc(0.9) WITHIN GROUP (ORDER BY name COLLATE "de-x-icu") FROM customers
----
string_agg:text | percentile_disc:varchar
,EAST,NORTH,NORTH ,SOUTH,SÜD,WEST | zebra

SELECT count(*), max(greatest(c.name COLLATE "de-x-icu", p.title)) FROM customers c JOIN products p ON c.name COLLATE "de-x-icu" < p.title AND c.tier = p.product_id
----
count:bigint | max:text
5 | Bolt 5%
