"""pyiceberg writes no delete files, so these are put together from its manifest writer and its commits."""
import uuid

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.manifest import DataFile, FileFormat, ManifestContent, ManifestEntry, ManifestWriterV2
from pyiceberg.table.snapshots import Operation
from pyiceberg.table.update.snapshot import _FastAppendFiles
from pyiceberg.typedef import Record

POSITIONS = {'file_path': 2147483546, 'pos': 2147483545}


def parquet(table, content, columns, ids, partition=(), **more):
    """A file in row groups of two rows. `content` is 0 for data, 1 for position deletes and 2 for equality deletes."""
    rows = pa.table(columns)
    fields = [field.with_metadata({'PARQUET:field_id': str(ids[field.name])}) for field in rows.schema]
    output = table.io.new_output(f'{table.location()}/data/{uuid.uuid4()}.parquet')
    with output.create() as stream:
        pq.write_table(rows.cast(pa.schema(fields)), stream, row_group_size=2)
    file = DataFile.from_args(
        content=content,
        file_path=output.location,
        file_format=FileFormat.PARQUET,
        partition=Record(*partition),
        record_count=len(rows),
        file_size_in_bytes=len(output),
        **more,
    )
    file.spec_id = table.spec().spec_id
    return file


class DeleteWriter(ManifestWriterV2):
    def content(self):
        return ManifestContent.DELETES

    @property
    def _meta(self):
        return {**super()._meta, 'content': 'deletes'}


def commit(table, data=(), deletes=()):
    class Delta(_FastAppendFiles):
        def _manifests(self):
            if not deletes:
                return super()._manifests()
            with DeleteWriter(table.spec(), table.schema(), self.new_manifest_output(), self.snapshot_id, 'null') as writer:
                for file in deletes:
                    writer.add(ManifestEntry.from_args(status=1, snapshot_id=self.snapshot_id, data_file=file))
            return [writer.to_manifest_file(), *super()._manifests()]

    with table.transaction() as transaction, Delta(Operation.OVERWRITE, transaction, table.io) as delta:
        for file in data:
            delta.append_data_file(file)
