// The keys of a file's objects, and the rows that are no objects or have a key twice.

import { ColonnadeError, hasCode } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { LineFinder, numbered, ORDINAL, type Source } from '../source.ts';

/** Keys that differ from row to row, such as ids, are not columns. */
const MAX_KEYS = 1600;
const KEYS = `if(starts_with(json, '{'), json_keys(json), [NULL])`;

const isSound = (keys: string): string => `(len(${keys}) = list_unique(${keys}))`;

/** Gives the keys in the order in which they first occur, and the condition for the rows to load. */
export async function findKeys(load: Load, source: Source): Promise<{ keys: string[]; keep: string }> {
  // A bad row is counted under a NULL. Most rows have the keys of the one before, and add nothing.
  const lists = `(SELECT ${ORDINAL}, if(${isSound('own')}, own, [NULL]) AS keys
    FROM (FROM (SELECT *, ${KEYS} AS own FROM ${numbered(source)}) QUALIFY own IS DISTINCT FROM lag(own) OVER ()))`;
  const places = `(SELECT ${ORDINAL}, unnest(keys) AS key, generate_subscripts(keys, 1) AS place FROM ${lists})`;
  const found = await load.kernel
    .rows(['key'], `${places} GROUP BY key ORDER BY key IS NOT NULL, min((${ORDINAL}, place)) LIMIT ${MAX_KEYS + 2}`)
    .catch((error: Error) => {
      if (!hasCode(error, '22023')) throw error;
      throw new ColonnadeError(
        '22P04',
        error.message.replace(/\/proc\/self\/fd\/\d+/, () => source.file),
      );
    });
  const keys = found.flatMap(([key]) => key ?? []);
  if (keys.length > MAX_KEYS)
    throw new ColonnadeError('54011', `${source.file} has more than ${MAX_KEYS} different keys`);
  const keep = keys.length === found.length ? 'true' : isSound(KEYS);
  if (keep !== 'true') await refuseOthers(load, source, keep);
  return { keys, keep };
}

async function refuseOthers({ kernel, rejects }: Load, source: Source, keep: string): Promise<void> {
  const finder = new LineFinder(source);
  const repeated = 'list_filter(json_keys(json), lambda key, at_: list_position(json_keys(json), key) < at_)[1]';
  for await (const page of kernel.pages([ORDINAL, 'json', repeated], `${numbered(source)} WHERE NOT ${keep}`)) {
    for (const [ordinal, json, key] of page) {
      const found = await finder.find(Number(ordinal));
      const other = json === null ? 'it is not valid JSON' : 'it is not a JSON object';
      const problem = key === null ? other : `it has the key "${key}" more than once`;
      if (!rejects) {
        const hint =
          key === null
            ? 'Write each row as one object on one line, or the whole file as one array of objects.'
            : 'To load the other rows and set such rows aside, give --rejects FILE.';
        const place = found ? `line ${found.line}` : `row ${ordinal}`;
        throw new ColonnadeError('22P04', `${source.file}, ${place}: ${problem}`, { hint });
      }
      rejects.add({ file: source.file, line: Number(ordinal), text: json ?? '', ...found, problem });
    }
  }
}
