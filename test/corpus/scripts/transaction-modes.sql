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
