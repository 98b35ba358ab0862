"""Prints what psycopg gets from the server that libpq's variables name."""
import threading

import psycopg

with psycopg.connect(autocommit=True) as db:
    db.execute("CREATE TABLE psycopg_copy AS SELECT * FROM samples WITH NO DATA")
    for binary in (False, True):
        cursor = db.cursor(binary=binary)
        row = cursor.execute("SELECT * FROM samples WHERE id = %s", [0]).fetchone()
        print(row)
        # psycopg reads json as a dict, and must be told to write one as json.
        wrap = lambda value: psycopg.types.json.Json(value) if isinstance(value, dict) else value
        values = [[wrap(item) for item in value] if isinstance(value, list) else wrap(value) for value in row]
        marks = ", ".join(["%b" if binary else "%t"] * len(row))
        assert cursor.execute(f"INSERT INTO psycopg_copy VALUES ({marks}) RETURNING *", values).fetchone() == row

    # Every value in the binary format, the infinities included, and back again as parameters.
    for id in range(7):
        result = db.pgconn.exec_params(b"SELECT * FROM samples WHERE id = $1", [str(id).encode()], result_format=1)
        values = [result.get_value(0, at) for at in range(result.nfields)]
        print([value and bytes(value).hex() for value in values])
        marks = ", ".join(f"${at + 1}" for at in range(len(values)))
        sql = f"INSERT INTO psycopg_copy VALUES ({marks}) RETURNING *".encode()
        back = db.pgconn.exec_params(sql, values, param_formats=[1] * len(values), result_format=1)
        assert back.ntuples == 1, back.error_message
        assert [back.get_value(0, at) for at in range(back.nfields)] == values

    db.execute("CREATE TABLE psycopg_rows (id integer PRIMARY KEY, note text)")
    with db.transaction():
        db.cursor().executemany("INSERT INTO psycopg_rows VALUES (%s, %s)", [(id, f"note {id}") for id in range(8)])
        try:
            with db.transaction():
                db.execute("INSERT INTO psycopg_rows VALUES (%s, 'again')", [1])
        except psycopg.errors.UniqueViolation as error:
            print(error.sqlstate, db.info.transaction_status)
        with db.cursor().copy("COPY psycopg_rows FROM STDIN") as copy:
            for id in range(8, 300):
                copy.write_row((id, None if id % 2 else "tab\tin it"))
        with db.cursor("named", binary=True) as cursor:
            cursor.execute("SELECT * FROM psycopg_rows WHERE id > %s ORDER BY id", [5])
            print(cursor.fetchmany(4))
            cursor.scroll(10)
            print(cursor.fetchone(), len(list(cursor)))
    with db.cursor().copy("COPY (SELECT * FROM psycopg_rows WHERE id IN (7, 8, 9) ORDER BY id) TO STDOUT") as copy:
        print(list(copy.rows()))

    done = threading.Event()

    def cancel():
        while not done.wait(0.1):
            db.cancel()

    canceller = threading.Thread(target=cancel)
    canceller.start()
    try:
        db.execute("SELECT sum(a + b) FROM generate_series(1, 1000000) a, generate_series(1, 1000000) b")
    except psycopg.errors.QueryCanceled as error:
        print(error.sqlstate)
    done.set()
    canceller.join()
    print(db.execute("SELECT count(*) FROM psycopg_rows").fetchone())
