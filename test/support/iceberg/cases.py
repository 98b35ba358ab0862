"""The tables of test/files/iceberg.ts."""
import sys
import uuid
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
from deletes import POSITIONS, commit, parquet
from pyiceberg.transforms import IdentityTransform
from pyiceberg.types import *
from warehouse import Warehouse

folder = sys.argv[1]
warehouse = Warehouse(f'file://{folder}', folder)
INT, LONG, STRING = IntegerType(), LongType(), StringType()


def append(table, *rows):
    schema = table.schema().as_arrow()
    table.append(pa.Table.from_pylist([dict(zip(schema.names, row)) for row in rows], schema))


moment = datetime(2024, 2, 29, 1, 2, 3, 456789)
typed = {
    'flag': (BooleanType(), True),
    'big': (LONG, 2**63 - 1),
    'small': (FloatType(), 1.5),
    'price': (DecimalType(38, 2), Decimal('-123456789012345678901234.56')),
    'day': (DateType(), date(1969, 12, 31)),
    'clock': (TimeType(), time(1, 2, 3, 4)),
    'plain': (TimestampType(), moment),
    'zoned': (TimestamptzType(), moment.replace(tzinfo=timezone.utc)),
    'key': (UUIDType(), uuid.UUID(int=255).bytes),
    'raw': (BinaryType(), b'\0\xff'),
    'tags': (ListType(100, STRING, False), ['a', None]),
    'place': (StructType(NestedField(101, 'x', INT, False)), {'x': 1}),
}
table = warehouse.create('typed', {name: kind for name, (kind, _) in typed.items()})
append(table, [value for _, value in typed.values()], [])
table.manage_snapshots().create_tag(table.current_snapshot().snapshot_id, 'first').commit()
table.update_schema().rename_column('place.x', 'y').commit()

table = warehouse.create('evolved', {'id': INT, 'a': STRING, 'b': STRING, 'gone': STRING, 'f': FloatType()})
append(table, (1, 'a1', 'b1', 'old', 0.1), (2, 'a2', 'b2', 'old', 2))
table.manage_snapshots().create_tag(table.current_snapshot().snapshot_id, 'first').commit()
table.update_schema().rename_column('a', 'c').delete_column('gone').update_column('id', LONG).commit()
table.update_schema().rename_column('b', 'a').add_column('gone', STRING).update_column('f', DoubleType()).commit()
table.update_spec().add_field('a', IdentityTransform(), 'by_a').commit()
append(table, (2**40, 'c3', 'a3', 0.1, 'new'), (4, 'c4', 'a4', 4, 'new'))
table.delete("a = 'a4'")

for name, column, how in [
    ('by_bucket', 'id', 'bucket[4]'),
    ('by_text_bucket', 'word', 'bucket[4]'),
    ('by_width', 'id', 'truncate[5]'),
    ('by_start', 'word', 'truncate[2]'),
    ('by_month', 'at', 'month'),
    ('by_day', 'at', 'day'),
]:
    columns = {'id': LONG, 'word': STRING, 'at': TimestampType()}
    table = warehouse.create(name, columns, [(column, how)], {'write.metadata.metrics.default': 'none'})
    words = ['é😀x', 'apple', 'pear', 'apricot']
    append(table, *((n, words[n % 4], datetime(1970, 1, 1, 12) + timedelta(days=20 * (n // 3))) for n in range(-6, 6)), [])

table = warehouse.create('thinned', {'id': LONG, 'kind': STRING, 'extra': STRING}, [('kind', 'identity')])
ids = {'id': 1, 'kind': 2, 'extra': 3}
# These files lack `kind`, which their partitions give.
a = parquet(table, 0, {'id': [1, 2, 3, 4, 5, None], 'extra': list('uvwxyz')}, ids, ['a'])
b = parquet(table, 0, {'id': [1, 2, 3], 'extra': list('pqr')}, ids, ['b'])
commit(table, [a, b], [parquet(table, 1, {'file_path': [a.file_path], 'pos': [3]}, POSITIONS, ['a'])])
again = parquet(table, 0, {'id': [2], 'extra': ['again']}, ids, ['a'])
commit(table, [again], [parquet(table, 2, {'id': [2, None]}, ids, ['a'], equality_ids=[1])])
table.update_spec().remove_field('p0').commit()
commit(table, [], [parquet(table, 2, {'extra': ['u', 'r']}, ids, equality_ids=[3])])
commit(table, [parquet(table, 0, {'id': [9], 'kind': ['c'], 'extra': ['u']}, ids)])
table.update_schema().delete_column('extra').commit()

table = warehouse.create('adopted', {'id': LONG, 'name': STRING}, properties={'format-version': '1'})
pq.write_table(pa.table({'name': ['one'], 'id': [1]}), f'{folder}/adopted/plain.parquet')
table.add_files([f'file://{folder}/adopted/plain.parquet'])
table.update_schema().rename_column('name', 'title').commit()

warehouse.create('empty', {'id': INT})
append(Warehouse('s3://lake/iceberg', f'{folder}/bucket').create('sent', {'id': INT}, [('id', 'identity')]), [1], [2])
