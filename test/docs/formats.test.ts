// The list of stored records in docs/formats.md is made from their schemas, so no stored shape changes unseen.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as catalog from '../../packages/catalog/src/index.ts';
import { storedNameOf } from '../../packages/catalog/src/records/fields.ts';
import { isId } from '../../packages/catalog/src/records/object-ids.ts';
import { sqlTypeRecord } from '../../packages/catalog/src/records/sql-type.ts';
import { MANIFEST_FILE } from '../../packages/cli/src/backup/storage.ts';
import { BACKUP_CONTENTS } from '../../packages/jobs/src/backup/contents.ts';
import { MARK_FORMAT } from '../../packages/log/src/copy/mark.ts';
import { HEAD_FORMAT } from '../../packages/log/src/etcd/etcd-keys.ts';
import { JOURNAL_BLOCK, JOURNAL_SUMMARY } from '../../packages/log/src/journal/file.ts';
import { ETCD_FILE } from '../../packages/server/src/directory/etcd-access.ts';
import { LINEAGE_FILE } from '../../packages/server/src/directory/lineage.ts';
import { LOCAL_FILE } from '../../packages/server/src/directory/local-cluster.ts';
import { HOME_FILE } from '../../packages/server/src/directory/log-home.ts';
import { IDENTITY_FILE, KNOWN_NODES_FILE, SETTINGS_FILE } from '../../packages/server/src/directory/node-directory.ts';
import { MEMBER_FILE } from '../../packages/server/src/own-etcd/supervisor.ts';
import { SEGMENT_PATHS } from '../../packages/storage/src/paths.ts';
import { SEGMENT_RANGES } from '../../packages/storage/src/segment.ts';

const PAGE = join(import.meta.dirname, '../../docs/formats.md');

const STORED = {
  entry: catalog.ENTRY_FORMAT,
  'commit-log.mark': MARK_FORMAT,
  'head in etcd': HEAD_FORMAT,
  'summary of a journal file': JOURNAL_SUMMARY,
  'block of a journal file': JOURNAL_BLOCK,
  'colonnade.ranges': SEGMENT_RANGES,
  'colonnade.paths': SEGMENT_PATHS,
  'node.json': IDENTITY_FILE.format,
  'settings.json': SETTINGS_FILE.format,
  'etcd.json': ETCD_FILE.format,
  'log-home.json': HOME_FILE.format,
  'etcd-member.json': MEMBER_FILE.format,
  'known-nodes.json': KNOWN_NODES_FILE.format,
  'incarnations.json': LINEAGE_FILE.format,
  'local.json': LOCAL_FILE.format,
  'backup-N.json': MANIFEST_FILE.format,
  'contents of a backup': BACKUP_CONTENTS,
};

/** The records that the catalog exports get a line of their own. */
const NAMES = new Map(
  Object.entries({ ...catalog, sqlTypeRecord }).flatMap(([name, schema]) =>
    name.endsWith('Record') ? [[schema.def, name.slice(0, -'Record'.length)]] : [],
  ),
);

function listing() {
  const used = new Set();
  const mention = (schema) => {
    if (isId(schema)) return 'id';
    if (schema === catalog.collectionRecord) return 'any "into" of a put';
    if (!NAMES.has(schema.def)) return spell(schema.def);
    used.add(schema.def);
    return NAMES.get(schema.def);
  };
  const field = ([name, schema]) =>
    `${storedNameOf(name, schema)}${schema.def.type === 'optional' ? `?: ${mention(schema.unwrap())}` : `: ${mention(schema)}`}`;
  const spell = (def) =>
    ({
      object: () => `{${Object.entries(def.shape).map(field).join(', ')}}`,
      array: () => `[${mention(def.element)}, …]`,
      tuple: () => `[${def.items.map(mention).join(', ')}]`,
      record: () => `{…: ${mention(def.valueType)}}`,
      union: () => def.options.map(mention).join(' | '),
      optional: () => `${mention(def.innerType)}?`,
      nullable: () => `${mention(def.innerType)} | null`,
      literal: () => JSON.stringify(def.values[0]),
      enum: () => `"${Object.values(def.entries).join('" | "')}"`,
      custom: () => 'see below',
    })[def.type]?.() ?? def.type;
  // A line for each option, so that two changes seldom meet.
  const options = (def) =>
    def.discriminator
      ? def.options.flatMap((one) => (NAMES.has(one.def) ? [mention(one)] : options(one.def)))
      : [spell(def)];
  const define = (name, def) => `${name} = ${options(def).join('\n  | ')}`;
  const roots = Object.entries(STORED).map(([name, { version, schema }]) =>
    define(version ? `${name} (version ${version})` : name, schema.def),
  );
  const parts = [];
  for (const def of used) parts.push(define(NAMES.get(def), def));
  return `${roots.join('\n')}\n\n${parts.sort().join('\n')}`;
}

test('docs/formats.md lists every stored record as it is declared', async () => {
  const page = readFileSync(PAGE, 'utf8');
  const list = /(?<=## Stored records\n[\s\S]*?```\n)entry[^`]*(?=\n```)/;
  expect(page).toMatch(list);
  await expect(page.replace(list, listing)).toMatchFileSnapshot(PAGE);
});
