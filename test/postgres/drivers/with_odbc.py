"""Prints what PostgreSQL's ODBC driver gets from the server that libpq's variables name."""
import os

import pyodbc

login = "Driver={{PostgreSQL Unicode}};Server={PGHOST};Port={PGPORT};Database={PGDATABASE};Uid={PGUSER};Pwd={PGPASSWORD};"
login = login.format(**os.environ)

db = pyodbc.connect(login)
db.execute("CREATE TABLE odbc_copy AS SELECT * FROM samples WITH NO DATA")
cursor = db.execute("SELECT * FROM samples WHERE id = ?", 0)
print([column[:2] for column in cursor.description])
row = cursor.fetchone()
print(row)
cursor.execute(f"INSERT INTO odbc_copy VALUES ({', '.join('?' * len(row))})", *row)
print(cursor.rowcount)
db.commit()
assert tuple(db.execute("SELECT * FROM odbc_copy").fetchone()) == tuple(row)

cursor.executemany("INSERT INTO odbc_copy (id) VALUES (?)", [[id] for id in range(1, 6)])
try:
    db.execute("SELECT 1 / id FROM odbc_copy").fetchall()
except pyodbc.DataError as error:
    print(error.args[0])
print(db.execute("SELECT count(*) FROM odbc_copy").fetchval())
db.rollback()
print(db.execute("SELECT count(*) FROM odbc_copy").fetchval())
db.close()

with_cursors = pyodbc.connect(login + "UseDeclareFetch=1;Fetch=2")
print([row.id for row in with_cursors.execute("SELECT id FROM samples ORDER BY id")])
with_cursors.close()
