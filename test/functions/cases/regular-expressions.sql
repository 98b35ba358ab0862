'abc'::text ~ 'b'::text, 'abc'::text ~ '^b', 'ABC'::text ~* 'b', 'abc'::text !~ 'c$', 'abc'::text !~* 'X', ''::text ~ '', 'a'::char(2) ~ 'a$', 'é'::text ~ '^.$', 'é'::text ~ '\w'
SELECT p, E'a\nb' ~ p FROM unnest(ARRAY['a.b', 'a$', '^b', '(?n)a$', '(?n)a.b', '(?w)^b', '(?p)a[^x]b', 'a\nb', '\Aa\sb\Z', '(?x) a \n b # c', '***=a.b', '(?i)A', 'a\012b', '\x61', '\u0061']) p
SELECT p, regexp_matches('foo_1 Bar-22 é', p, 'g') FROM unnest(ARRAY['\m\w+\M', '\y.', '[[:upper:]][[:lower:]]+', '[^\w\s]', '\d{2}', '[]é-]', '\D\d', '(?<=o)_', 'o(?!o)', '(?<![a-z])[a-z]', '(x)?(B)', '[[:<:]]B', 'a{', '\-']) p
substring('foobar'::text FROM 'o.b'::text), substring('foobar'::text FROM 'o(.)b'), substring('abc'::text FROM 'a|ab'), substring('XY1234Z'::text, 'Y*?([0-9]{1,3})'), substring('a'::text FROM '(x)?a'), substring('a'::text FROM 'x')
regexp_match('abcd'::text, '(a|ab)(c|bcd)(d*)'::text), regexp_match('abc01234xyz'::text, '(.*?)(\d+)(.*)'), regexp_match('abc01234xyz'::text, '(?:(.*?)(\d+)(.*)){1,1}'), regexp_match('aB'::text, 'b', 'i'::text), regexp_match('a'::text, 'x')
regexp_match('a', 'a', 'g')
regexp_replace('foobarbaz'::text, 'b..'::text, 'X'::text), regexp_replace('foobarbaz'::text, 'b(..)', 'X\1\&\\\2\q', 'g'::text), regexp_replace('aéc'::text, 'x*', '-', 'g'), regexp_replace('abc'::text, 'b*', '-', 'g'), regexp_replace('aaa'::text, '^a', '', 'g')
regexp_split_to_array('a  b c'::text, '\s+'::text), regexp_split_to_array('a é'::text, '\s*'), regexp_split_to_array(',a,'::text, ','), regexp_split_to_array(''::text, ','), regexp_split_to_array('aXb'::text, 'x', 'i')
SELECT regexp_split_to_table('a,b', ',')
regexp_count('abab'::text, 'a'), regexp_count('abab'::text, 'A', 2, 'i'), regexp_like('a'::text, 'A', 'i'), regexp_substr('a1é22'::text, '\d+', 1, 2), regexp_substr('ab'::text, '(a)(b)', 1, 1, '', 2), regexp_instr('é1b22'::text, '\d+'), regexp_instr('a1b22'::text, '\d+', 1, 2, 1), regexp_count('a'::text, '', 5)
regexp_count('a', 'a', 0)
'a' ~ '('
'a' ~ 'a)'
'a' ~ '[a'
'a' ~ '*a'
'a' ~ 'a**'
'a' ~ 'a{2,1}'
'a' ~ 'a{256}'
'a' ~ '\q'
'a' ~ '[z-a]'
'a' ~ '[[:nope:]]'
'a' ~ '\'
regexp_like('a', 'a', 'z')
'a' ~ '((a{255}){255}){255}' -- fails 2201B
repeat('a', 5000) ~ '(a*)*b', length(regexp_replace(repeat('ab', 50000), '(?<=a)(b)', '\1\1', 'g'))
'abc'::text SIMILAR TO 'abc'::text, 'abc'::text SIMILAR TO '%(b|d)%', 'abc'::text SIMILAR TO '(b|c)%', 'a.c'::text SIMILAR TO 'a._', 'abc'::text NOT SIMILAR TO 'a[a-c]+', 'a%'::text SIMILAR TO 'a#%' ESCAPE '#'
substring('foobar'::text SIMILAR '%#"o_b#"%' ESCAPE '#'), substring('foobar'::text FROM '#"o_b#"%' FOR '#')
regexp_replace('a1b2c3'::text, '\d', '-', 3), regexp_replace('a1b2c3'::text, '\d', '-', 1, 2), regexp_replace('a1B2c3'::text, '[a-z]', '-', 2, 0, 'i'), regexp_replace('a1'::text, '\d', '-', 1, 5)
-- Back references, and escapes in octal.
SELECT s, p, s ~ p, regexp_match(s, p), regexp_replace(s, p, '<\1>', 'g') FROM unnest(ARRAY['', 'a', 'aa', 'abab', 'abcabd', 'bbbbb', 'the the cat', 'ééÉ', 'abba']) s, unnest(ARRAY['(.)\1', '^(.+)\1$', '(\w+) \1', '^([bc])\1*$', '(a)?\1', '(a*)*\1b', '(?i)(é)\1{2}', '(.)(.)\2\1', '(a|b)+?\1', '((.)\2)+', '^(.*?)\1(.*)', '(^a)\1', '(?:(a)|b)\1', '(a){0}\1', '()*\1', '(b)(\1{1,2}?){2}']) p ORDER BY 1, 2
'A'::text ~ '\101', 'a 0'::text ~ '(a)\400', 'A'::text ~ '[\101]', regexp_match('ab'::text, 'a?(?:ab)?(b?)')
'a'::text ~ '\1(a)'
'a'::text ~ '(a\1)'
'a'::text ~ '(a)(?=\1)'
'a'::text ~ '(a)[\1]'
'a'::text ~ '\89'
'a'::text ~ '$()|^\1', regexp_count('ab'::text, '(.?)\1'), regexp_count('aab'::text, '(x)?\1|$')
-- A bracket ends only at its own closing bracket.
SELECT p, similar_to_escape(p), similar_to_escape(p, '|') FROM unnest(ARRAY['_[_[:alpha:]_]_', '()[([:alnum:](]()', '^[^[:alnum:]^[^^][[^^]][\^][[\^]]\^]^', '[]%][^]%][^%]%', '[^^]^', '[|a]%']) p ORDER BY 1
