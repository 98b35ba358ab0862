"""Prints what the ODBC driver's catalog calls give. It connects by libpq's variables."""

import os

import pyodbc

SETTINGS = {"Server": "PGHOST", "Port": "PGPORT", "Database": "PGDATABASE", "Uid": "PGUSER", "Pwd": "PGPASSWORD"}
options = {key: os.environ[variable] for key, variable in SETTINGS.items()}
cursor = pyodbc.connect(Driver="{PostgreSQL Unicode}", SSLmode="prefer", **options).cursor()


def show(name, rows, columns):
    """After the first columns come sizes and OIDs, which differ from server to server."""
    print("#", name)
    for row in rows:
        print(*row[:columns], sep="|")


show("tables", cursor.tables(tableType="TABLE,VIEW"), 5)
for table in ("kinds", "items", "stocked"):
    show("columns", cursor.columns(table=table, schema="public"), 18)
show("primary keys", cursor.primaryKeys("orders", schema="shop"), 6)
show("statistics", cursor.statistics("items", schema="public"), 10)
show("foreign keys", cursor.foreignKeys(foreignTable="orders", foreignSchema="shop"), 14)
show("procedures", cursor.procedures(schema="public"), 3)
