'a'::text || 'b', 'a'::text || 1, 1.50 || 'x'::text, 'a'::char(3) || 'b'::varchar, 't'::boolean || 'x'::text, 'a' || 'b', '2020-01-01'::date || ''
1 || 2
concat('a'::text, 1, NULL, 't'::boolean, 'c'::char(3), 1.50, '{1}'::int[]), concat_ws(', '::text, 'a'::text, NULL, 2, ''), concat(NULL)
format('%s and %L, 100%% %1$5s|%-5s|'::text, 'é'::text, 'it''s'::text), format('plain'), format('%L %s', 1, 't'::boolean)
format('%s %s', 1)
format('%d', 1)
length('héllo😀'::text), char_length('a  '::char(5)), octet_length('é'::text), octet_length('a'::char(5)), bit_length('é'::text), ascii('é'::text), ascii(''::text), chr(128512)
chr(0)
upper('héllo'::text), lower('HÉLLO'::text), initcap('hELLO wORLD o''neil 1st éa'::text), reverse('aé😀'::text)
substring('héllo'::text, 2, 3), substring('héllo'::text FROM 0 FOR 3), substr('héllo'::text, -5, 3), substr('héllo'::text, 4), substr('héllo'::text, -1), substr('abc'::text, 9, 2), substring('abc'::text FOR 2), substr('abc'::text, 2, 2147483647)
substr('abc'::text, 1, -1)
left('héllo'::text, 2), left('héllo'::text, -2), right('héllo'::text, 4), right('héllo'::text, -2), left('a'::text, -5), right('a'::text, 5), right('abc'::text, 0)
position('l'::text IN 'héllo'::text), strpos('abc'::text, 'x'), strpos('abc'::text, ''), starts_with('abc'::text, 'ab'::text), 'abc'::text ^@ ''
trim('  a b  '::text), trim(LEADING 'xé'::text FROM 'éxaéx'::text), trim(TRAILING 'é'::text FROM 'èaèé'::text), btrim('xxx'::text, 'x'), ltrim(' a '::text), rtrim(' a '::text), btrim('a'::text, '')
lpad('hé'::text, 5, 'xé'::text), rpad('hé'::text, 5), lpad('hello'::text, 2), rpad('a'::text, 3, ''), lpad('a'::text, -1), repeat('ab'::text, 3), repeat('a'::text, -1)
repeat('ab', 2000000000)
replace('abcabc'::text, 'b'::text, 'éé'::text), replace('abc'::text, '', 'x'), translate('12é45'::text, '1é4'::text, 'aè'::text), overlay('Txxxxas'::text PLACING 'hom'::text FROM 2 FOR 4), overlay('abc'::text PLACING 'é'::text FROM 2)
split_part('a,b,,c'::text, ','::text, 2), split_part('a,b'::text, ',', 5), split_part('a,b,c'::text, ',', -1), split_part('a,b'::text, '', 1), split_part('a,b'::text, ',', -3)
split_part('a'::text, ',', 0)
string_to_array('a,b,,c'::text, ','::text), string_to_array('a,b'::text, ','::text, 'b'::text), string_to_array(''::text, ','), string_to_array('ab'::text, '')
SELECT string_to_table('a b', ' ')
md5('abc'::text), md5('\x00'::bytea), sha256('abc'::bytea), to_hex(255), to_hex(-1), to_hex(-1::bigint)
quote_literal('it''s \'::text), quote_literal(42), quote_nullable('a'::text)
encode('\x00ff5c41'::bytea, 'hex'), encode('\x00ff5c41'::bytea, 'escape'), encode('\x00ff5c41'::bytea, 'base64'), encode(repeat('a', 57)::bytea, 'base64'), decode('AP9cQQ=='::text, 'base64'), decode('00ff'::text, 'HEX')
decode('A'::text, 'base64')
length('\x0001'::bytea), '\x00'::bytea || '\x01'::bytea, substring('\x000102'::bytea FROM 2 FOR 1), substr('\x000102'::bytea, 0), get_byte('\x00ff'::bytea, 1), convert_to('é'::text, 'UTF8'), convert_from('\xc3a9'::bytea, 'utf-8')
convert_from('\xff'::bytea, 'UTF8')
length(1)
no_such_function(1)
length(gen_random_uuid()::text)
'abc'::text LIKE 'a%', 'abc'::text LIKE '_b_', 'é'::text LIKE '_', 'abc'::text NOT LIKE '%c', 'aBc'::text ILIKE 'Ab%', 'É'::text ILIKE 'é', ''::text LIKE '%'
'a_c'::text LIKE 'a\_c', 'abc'::text LIKE 'a\_c', 'a\c'::text LIKE 'a\\c', 'a%'::text LIKE 'a#%' ESCAPE '#', 'a\'::text LIKE 'a\' ESCAPE '', 'abcabd'::text LIKE '%ab_'::text, 'aéb'::text LIKE '%_b%'::text
'ab'::text LIKE 'a\'
'a'::text LIKE 'a' ESCAPE 'ab'
'a'::char(3) LIKE 'a', 'a'::char(3) LIKE 'a  ', 'a'::char(3) NOT LIKE 'a', 'a'::char(3) ILIKE 'A__', 'a'::varchar LIKE 'a'::char(3)
1 LIKE '1'
translate('aébéc😀'::text, 'é😀éac'::text, 'xü'::text), translate('abc'::text, ''::text, 'x'::text), btrim('éüaéü'::text, 'üé'::text), ltrim('éè'::text, 'é'::text), rtrim('abc'::text, ''::text)
strpos('é'::text || repeat('ab', 50) || 'c', repeat('ab', 40) || 'c'), strpos('abc'::text, repeat('x', 0)), strpos('abc'::text, repeat('x', 70)), replace(repeat('ab', 101), repeat('ab', 50), 'é'::text), replace('abc'::text, repeat('x', 0), 'y'::text)
