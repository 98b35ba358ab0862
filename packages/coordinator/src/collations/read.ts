import { type Collation, collationForLocale, localeOfCollation, TEXT } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  bodyIf,
  booleanOption,
  itemsOf,
  type Readers,
  readCollation,
  refuseClauses,
  type Statement,
  stringsOf,
  type TableName,
  tableNameOfParts,
  wordOf,
} from '@colonnade/sql';
import { type Relabelling, relabellingReaders } from '../statements/relabelling.ts';

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createCollation: {
      readonly kind: 'createCollation';
      readonly name: TableName;
      /** As `readCollation` gives it. */
      readonly like: Collation;
      readonly ifNotExists: boolean;
    };
    readonly alterCollation: {
      readonly kind: 'alterCollation';
      readonly name: TableName;
      readonly change: Relabelling;
    };
    readonly dropCollation: {
      readonly kind: 'dropCollation';
      readonly names: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    };
  }
}

const OPTIONS = ['from', 'provider', 'locale', 'lc_collate', 'lc_ctype', 'deterministic', 'version', 'rules'];

const nameOf = (parts: Parameters<typeof stringsOf>[0]): TableName => tableNameOfParts(stringsOf(parts));

function likeOf(options: readonly Body<'DefElem'>[]): Collation {
  const given = new Map(options.map((option) => [option.defname ?? '', option]));
  const unknown = [...given.keys()].find((name) => !OPTIONS.includes(name));
  if (unknown) throw new ColonnadeError('42601', `collation attribute "${unknown}" not recognized`);
  const isTwice = given.has('locale') && (given.has('lc_collate') || given.has('lc_ctype'));
  if (given.size < options.length || isTwice || (given.has('from') && given.size > 1))
    throw new ColonnadeError('42601', 'conflicting or redundant options');
  const from = given.get('from')?.arg;
  if (from)
    return readCollation({ collname: bodyIf(from, 'TypeName')?.names ?? bodyIf(from, 'List')?.items ?? [from] }, TEXT);
  const word = (name: string): string | undefined => {
    const value = given.get(name)?.arg;
    return value && wordOf(value);
  };
  const provider = word('provider')?.toLowerCase() ?? 'libc';
  if (provider !== 'libc' && provider !== 'icu')
    throw new ColonnadeError('42P17', `unrecognized collation provider: ${provider}`);
  const locale = word('locale') ?? (provider === 'libc' && given.has('lc_ctype') ? word('lc_collate') : undefined);
  if (locale === undefined) throw new ColonnadeError('42P17', 'parameter "locale" must be specified');
  const deterministic = given.get('deterministic');
  refuseClauses({
    'a nondeterministic collation': deterministic && !booleanOption(deterministic),
    'a collation with rules': given.has('rules'),
    'a collation whose LC_CTYPE is not its LC_COLLATE': (word('lc_ctype') ?? locale) !== locale,
  });
  const like = collationForLocale(locale);
  if (like && (provider === 'libc' || localeOfCollation(like))) return like;
  throw unsupported(`the locale "${locale}"`, { hint: 'Name a language, and perhaps a region, with no keywords.' });
}

function altered(
  type: string | undefined,
  object: Body<'RenameStmt'>['object'],
  change: () => Relabelling,
): Statement | undefined {
  return type === 'OBJECT_COLLATION'
    ? { kind: 'alterCollation', name: nameOf(itemsOf(object)), change: change() }
    : undefined;
}

export const READERS: Readers = {
  DefineStmt({ kind, defnames, definition, if_not_exists = false }) {
    if (kind !== 'OBJECT_COLLATION') return undefined;
    const like = likeOf(bodiesOf(definition, 'DefElem'));
    return { kind: 'createCollation', name: nameOf(defnames), like, ifNotExists: if_not_exists };
  },
  ...relabellingReaders(altered),
  DropStmt({ removeType, objects = [], missing_ok = false, behavior }) {
    if (removeType !== 'OBJECT_COLLATION') return undefined;
    const names = objects.map((object) => nameOf(itemsOf(object)));
    return { kind: 'dropCollation', names, ifExists: missing_ok, cascade: behavior === 'DROP_CASCADE' };
  },
};
