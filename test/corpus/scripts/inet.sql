CREATE TABLE hosts (address inet PRIMARY KEY, gateway inet UNIQUE, aliases inet[], n int)
----
done CREATE

INSERT INTO hosts VALUES ('10.0.0.1', '10.0.0.254/24', '{::1,NULL}', 1), ('10.0.0.1/8', NULL, '{}', 2), ('9.9.9.9', '::ffff:1.2.3.4', NULL, 3), ('2001:DB8::1/64', '10/8', '{10.1/16}', 4), ('10.0.0.0/9', '::', NULL, 5)
----
done INSERT 5

SELECT * FROM hosts ORDER BY address
----
address:inet | gateway:inet | aliases:inet[] | n:integer
9.9.9.9 | ::ffff:1.2.3.4 | NULL | 3
10.0.0.1/8 | NULL | {} | 2
10.0.0.0/9 | :: | NULL | 5
10.0.0.1 | 10.0.0.254/24 | {::1,NULL} | 1
2001:db8::1/64 | 10.0.0.0/8 | {10.1.0.0/16} | 4

-- Another spelling is the same key.
INSERT INTO hosts (address) VALUES ('010.0.0.1/32')
----
error 23505

INSERT INTO hosts (address, gateway) VALUES ('::2', '10.0.0.0/8')
----
error 23505

INSERT INTO hosts (address, n) VALUES ('9.9.9.9/32', 30) ON CONFLICT (address) DO UPDATE SET n = excluded.n RETURNING address, n
----
address:inet | n:integer
9.9.9.9 | 30

INSERT INTO hosts (address) VALUES ('10.0.0.256')
----
error 22P02

SELECT n FROM hosts WHERE address = $1
---- ["2001:db8:0::1/64"]
n:integer
4

SELECT address FROM hosts WHERE address > '10.0.0.1/8' AND address < '::' ORDER BY 1 DESC
----
address:inet
10.0.0.1
10.0.0.0/9

SELECT n FROM hosts WHERE address IN ('10.0.0.1', '9.9.9.9', '::5') OR '::1' = ANY (aliases) ORDER BY n
----
n:integer
1
30

SELECT a.address, b.gateway FROM hosts a JOIN hosts b ON a.address <<= b.gateway ORDER BY 1, 2
----
address:inet | gateway:inet
10.0.0.1/8 | 10.0.0.0/8
10.0.0.0/9 | 10.0.0.0/8
10.0.0.1 | 10.0.0.0/8
10.0.0.1 | 10.0.0.254/24

SELECT broadcast(set_masklen(address, 8)), count(*), min(address), max(gateway) FROM hosts GROUP BY 1 ORDER BY 1
----
broadcast:inet | count:bigint | min:inet | max:inet
9.255.255.255/8 | 1 | 9.9.9.9 | ::ffff:1.2.3.4
10.255.255.255/8 | 3 | 10.0.0.1/8 | ::
20ff:ffff:ffff:ffff:ffff:ffff:ffff:ffff/8 | 1 | 2001:db8::1/64 | 10.0.0.0/8

UPDATE hosts SET address = address + 256 WHERE family(address) = 4
----
done UPDATE 4

ALTER TABLE hosts ADD COLUMN origin inet DEFAULT '192.168/16'
----
done ALTER

SELECT address, origin FROM hosts WHERE origin = '192.168.0.0/16' ORDER BY 1
----
address:inet | origin:inet
9.9.10.9 | 192.168.0.0/16
10.0.1.1/8 | 192.168.0.0/16
10.0.1.0/9 | 192.168.0.0/16
10.0.1.1 | 192.168.0.0/16
2001:db8::1/64 | 192.168.0.0/16

DROP TABLE hosts
----
done DROP
