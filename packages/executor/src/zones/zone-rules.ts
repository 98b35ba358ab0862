// Each kernel reads named time zones from its own machine, so two shards could read one instant differently.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ColonnadeError, type node } from '@colonnade/protocol';

/** As in the kernel's zone_file.cc. */
const DATABASE = '/usr/share/zoneinfo';
/** The text form of the whole database, which begins with its version. */
export const EVERY_ZONE = 'tzdata.zi';

let files: ReadonlyMap<string, string> | undefined;
/** Like the kernel, we go by what a file held when it was first needed. */
const known = new Map<string, node.ZoneRules>();

function filesByKey(): ReadonlyMap<string, string> {
  files ??= new Map(
    (existsSync(DATABASE) ? readdirSync(DATABASE, { recursive: true, encoding: 'utf8' }) : []).map((name) => [
      name.toLowerCase(),
      name,
    ]),
  );
  return files;
}

/** The names in this machine's database. Not all of them are zones. */
export const zoneFiles = (): string[] => [...filesByKey().values()];

/** What this machine has for a zone. Undefined if the name is that of none. */
export function zoneRules(written: string): node.ZoneRules | undefined {
  const name = filesByKey().get(written.replace(/^:/, '').toLowerCase());
  if (name === undefined) return undefined;
  const rules = known.get(name) ?? readRules(name);
  if (rules) known.set(name, rules);
  return rules;
}

function readRules(name: string): node.ZoneRules | undefined {
  const read = (file: string): Buffer | undefined =>
    statSync(join(DATABASE, file), { throwIfNoEntry: false })?.isFile()
      ? readFileSync(join(DATABASE, file))
      : undefined;
  const bytes = read(name);
  const version = /^# version (\w+)/.exec(read(EVERY_ZONE)?.toString('latin1', 0, 40) ?? '')?.[1] ?? '';
  return bytes && { name, checksum: crc32(bytes), version };
}

/** Systems compile one version into different bytes, and most zones do not change with the version: either will do. */
export function checkZoneRules(expected: readonly node.ZoneRules[], self: string): void {
  for (const { name, checksum, version } of expected) {
    const own = zoneRules(name);
    if (!own || own.checksum === checksum || (version !== '' && own.version === version)) continue;
    const zones = name === EVERY_ZONE ? 'time zones' : `time zone "${name}"`;
    throw new ColonnadeError('F0000', `node "${self}" has other rules for ${zones} than the coordinator`, {
      detail: `Its tzdata is ${own.version || 'of no known version'}, and the coordinator's ${version || 'of none'}.`,
      hint: 'Install one version of tzdata on every machine, and restart the nodes.',
    });
  }
}
