"""A catalog with no server. A table's latest metadata is always its file `current.json`."""
import os

import pyarrow as pa
from pyarrow.fs import LocalFileSystem
from pyiceberg import transforms
from pyiceberg.catalog.noop import NoopCatalog
from pyiceberg.io.pyarrow import PyArrowFile, PyArrowFileIO
from pyiceberg.partitioning import PartitionField, PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.serializers import ToOutputFile
from pyiceberg.table import CommitTableResponse, Table
from pyiceberg.table.metadata import new_table_metadata
from pyiceberg.table.sorting import UNSORTED_SORT_ORDER
from pyiceberg.table.update import update_table_metadata
from pyiceberg.types import NestedField


def by_value(transform, source):
    """pyiceberg's own transforms, one value at a time. Those of whole arrays are in another package."""
    return lambda values: pa.array([transform.transform(source)(value) for value in values.to_pylist()])


for kind in ('Bucket', 'Truncate', 'Year', 'Month', 'Day', 'Hour'):
    getattr(transforms, f'{kind}Transform').pyarrow_transform = by_value


class FolderIO(PyArrowFileIO):
    """Keeps the files of a URL in a folder, so that nothing is ever asked of a network."""

    def __init__(self, url, folder):
        super().__init__()
        self.url, self.folder = url, folder

    def new_input(self, location):
        path = self.folder + location.removeprefix(self.url)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        return PyArrowFile(location=location, path=path, fs=LocalFileSystem())

    new_output = new_input


class Warehouse(NoopCatalog):
    def __init__(self, url, folder):
        super().__init__('tests')
        self.io = FolderIO(url, folder)

    def create(self, name, columns, partitions=(), properties=None):
        """`columns` maps names to types, and a partition is a column's name and a transform's."""
        schema = Schema(*(NestedField(at + 1, *column, required=False) for at, column in enumerate(columns.items())))
        fields = [
            PartitionField(schema.find_field(column).field_id, 1000 + at, transforms.parse_transform(how), f'p{at}')
            for at, (column, how) in enumerate(partitions)
        ]
        location = f'{self.io.url}/{name}'
        metadata = new_table_metadata(schema, PartitionSpec(*fields), UNSORTED_SORT_ORDER, location, properties or {})
        return Table(('tests', name), metadata, self.save(metadata), self.io, self)

    def save(self, metadata):
        location = f'{metadata.location}/current.json'
        ToOutputFile.table_metadata(metadata, self.io.new_output(location), overwrite=True)
        return location

    def commit_table(self, table, requirements, updates):
        metadata = update_table_metadata(table.metadata, updates)
        return CommitTableResponse(metadata=metadata, metadata_location=self.save(metadata))
