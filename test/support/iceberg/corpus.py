"""Writes the tables that it is given as JSON, whose values are texts."""
import json
import sys

import pyarrow as pa
from pyiceberg.types import IcebergType
from warehouse import Warehouse

folder = sys.argv[1]
warehouse = Warehouse(f'file://{folder}', folder)
for given in json.load(sys.stdin):
    columns = {name: IcebergType.model_validate(kind) for name, kind in given['columns']}
    table = warehouse.create(given['name'], columns, given['partitions'])
    schema = table.schema().as_arrow()
    for rows in (given['rows'][0::2], given['rows'][1::2]):
        texts = [pa.array([row[at] for row in rows], pa.string()) for at in range(len(schema))]
        if rows:
            table.append(pa.table(texts, names=schema.names).cast(schema))
