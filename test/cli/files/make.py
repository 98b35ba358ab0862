# Writes the files in this folder with pyarrow, which the tests do not need: python make.py
from datetime import date
from decimal import Decimal

import pyarrow as pa
from pyarrow import feather, parquet

tables = {
    'wide': {
        'price': pa.array([Decimal('-98765432109876543.21'), None, Decimal('0.5')], pa.decimal256(76, 38)),
        'huge': pa.array([Decimal('7' * 45), Decimal(0), None], pa.decimal256(50, 0)),
    },
    'times': {
        'took': pa.array([75, -1, None], pa.duration('s')),
        'laps': pa.array([[1500], None, [None]], pa.list_(pa.duration('ms'))),
        'whole': pa.array([1_000_001_000, None, -1000], pa.timestamp('ns', 'UTC')),
        'fine': pa.array([1_000_000_789, None, -1], pa.timestamp('ns')),
    },
    'nested': {
        'point': [{'big': 2**62 + 1, 'day': date(2024, 3, 1), 'x': float('-inf')}, None, {'x': 0.25}],
        'tags': pa.array([[('NaN', 1)], [], None], pa.map_(pa.string(), pa.int32())),
        'grid': [[[1], [2, None]], None, [[]]],
        'ratio': [0.5, 1.5, 2.5],
    },
}
for name, columns in tables.items():
    parquet.write_table(pa.table(columns), f'{name}.parquet')
    feather.write_feather(pa.table(columns), f'{name}.feather', compression='zstd')

parquet.write_table(pa.table({'fine': tables['times']['fine']}), 'int96.parquet', use_deprecated_int96_timestamps=True)
parquet.write_table(pa.table({'word': ['checked']}), 'checked.parquet', compression='none', write_statistics=False, write_page_checksum=True)
parquet.write_table(pa.table({'code': pa.array([b'ab'], pa.binary(2))}), 'split.parquet', use_dictionary=False, use_byte_stream_split=True)
