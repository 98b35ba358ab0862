-- A mode that is set after a savepoint ends with it.
BEGIN
----
done BEGIN

SAVEPOINT outer_one
----
done SAVEPOINT

SAVEPOINT inner_one
----
done SAVEPOINT

SET TRANSACTION READ ONLY
----
done SET

SHOW transaction_read_only
----
transaction_read_only:text
on

RELEASE outer_one
----
done RELEASE

CREATE TABLE written_after (a int)
----
done CREATE

-- A second BEGIN only warns, and its modes count.
BEGIN READ ONLY
----
done BEGIN

SAVEPOINT again
----
done SAVEPOINT

RELEASE again
----
done RELEASE

SHOW transaction_read_only
----
transaction_read_only:text
on

ROLLBACK
----
done ROLLBACK

BEGIN READ ONLY
----
done BEGIN

SAVEPOINT loosened
----
done SAVEPOINT

SET TRANSACTION READ WRITE
----
error 25001

ROLLBACK
----
done ROLLBACK

BEGIN ISOLATION LEVEL REPEATABLE READ
----
done BEGIN

SAVEPOINT lowered
----
done SAVEPOINT

SET TRANSACTION ISOLATION LEVEL READ COMMITTED
----
error 25001

ROLLBACK
----
done ROLLBACK

-- Outside a block a mode has no effect.
SET TRANSACTION READ ONLY
----
done SET

SET transaction_read_only = on
----
done SET

SHOW transaction_read_only
----
transaction_read_only:text
off

BEGIN
----
done BEGIN

SET transaction_isolation = 'read committed'
----
done SET

SET LOCAL transaction_read_only TO true
----
done SET

SHOW transaction_isolation
----
transaction_isolation:text
read committed

CREATE TABLE never_made (a int)
----
error 25006

ROLLBACK
----
done ROLLBACK

SET transaction_read_only = 'perhaps'
----
error 22023

BEGIN
----
done BEGIN

SET LOCAL lock_timeout = '3s'
----
done SET

SHOW lock_timeout
----
lock_timeout:text
3s

-- Neither of those has fixed the level.
SET TRANSACTION ISOLATION LEVEL READ COMMITTED
----
done SET

SET TRANSACTION ISOLATION LEVEL REPEATABLE READ
----
done SET

SELECT 1 AS one
----
one:integer
1

SET TRANSACTION ISOLATION LEVEL READ COMMITTED
----
error 25001

ROLLBACK
----
done ROLLBACK
