CREATE TABLE ledger (id numeric(78, 0) PRIMARY KEY, amount numeric(50, 4), rates numeric(65, 30)[])
----
done CREATE

INSERT INTO ledger VALUES (12345678901234567890123456789012345678, 1.23456, '{0.5}'), (2.5, '-7', NULL)
----
done INSERT 2

UPDATE ledger SET amount = amount * 3 WHERE id = 3
----
done UPDATE 1

SELECT id::text, amount::text, rates::text FROM ledger ORDER BY ledger.id
----
id:text | amount:text | rates:text
3 | -21.0000 | NULL
12345678901234567890123456789012345678 | 1.2346 | {0.500000000000000000000000000000}

ALTER TABLE ledger ALTER amount TYPE numeric(60, 4)
----
done ALTER

SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 'ledger'::regclass AND attnum > 0 ORDER BY attnum
----
format_type:text
numeric(78,0)
numeric(60,4)
numeric(65,30)[]

SELECT sum(amount)::text, max(id)::text FROM ledger
----
sum:text | max:text
-19.7654 | 12345678901234567890123456789012345678

INSERT INTO ledger VALUES (1e80, 0)
----
error 22003

DROP TABLE ledger
----
done DROP
