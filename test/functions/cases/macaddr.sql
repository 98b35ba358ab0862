WITH t (a) AS (SELECT v::macaddr FROM unnest(string_to_array('08:00:2b:01:02:03;08-00-2B-01-02-04;08002b:010205;08002b-010206;0800.2b01.0207;0800-2b01-0208;08002b010209;8:0:2b:1:2:a; ff:ff:ff:ff:ff:ff ;0x1:+2: 3:004:-0:6;00:00:00:00:00:00;80002b01020', ';')) v) SELECT a, a::text, ~a, trunc(a), to_json(a), ARRAY[a] FROM t ORDER BY t.a
WITH t (a) AS (SELECT v::macaddr FROM unnest(string_to_array('08:00:2b:01:02:03;08-00-2B-01-02-04;08002b:010205;08002b-010206;0800.2b01.0207;0800-2b01-0208;08002b010209;8:0:2b:1:2:a; ff:ff:ff:ff:ff:ff ;0x1:+2: 3:004:-0:6;00:00:00:00:00:00;80002b01020', ';')) v) SELECT x.a & y.a, x.a | y.a, x.a < y.a, x.a = y.a FROM t x, t y ORDER BY x.a, y.a
''::macaddr
'0800:2b01:0203'::macaddr
'not even close'::macaddr
'1:2:3:4:5'::macaddr
'1:2:3:4:5:6:7'::macaddr
'1:2:3:4:5:100'::macaddr
'1:2:3:4:5:-1'::macaddr
'1:2:3-4:5:6'::macaddr
'08002b01020304'::macaddr
