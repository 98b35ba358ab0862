// SHOW ALL and `pg_settings`.
import { BOOLEAN, INTEGER, type SqlType, TEXT } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { type Result, valuesResult } from '../statements/result.ts';
import { always, systemTable } from '../statements/system-table.ts';
import type { Setting, SettingContext } from './setting.ts';
import { listedSettings, under } from './settings.ts';
import { numberText, STRING, withUnit } from './value-types.ts';

export const ALL_FIELDS: Field[] = ['name', 'setting', 'description'].map((name) => ({ name, type: TEXT }));

export function showAll(context: SettingContext): Result {
  const rows = listedSettings(context).map(({ name, type, show }) => [name, withUnit(type, show(context)), null]);
  return valuesResult(context, 'SHOW', ALL_FIELDS, rows);
}

const NO_TEXT = always(TEXT, null);
const TEXTS: SqlType = { kind: 'array', element: TEXT };

export const PG_SETTINGS = systemTable(
  'pg_settings',
  {
    name: TEXT,
    setting: TEXT,
    unit: TEXT,
    category: NO_TEXT,
    short_desc: NO_TEXT,
    extra_desc: NO_TEXT,
    context: TEXT,
    vartype: TEXT,
    source: TEXT,
    min_val: TEXT,
    max_val: TEXT,
    enumvals: TEXTS,
    boot_val: TEXT,
    reset_val: TEXT,
    sourcefile: NO_TEXT,
    sourceline: always(INTEGER, null),
    pending_restart: always(BOOLEAN, false),
  },
  (context) => {
    const [atBoot, atLogin] = [under(context, {}), under(context, context.session?.defaults ?? {})];
    return listedSettings(context).map((listed) => {
      const { name, type = STRING, show } = listed;
      const [setting, boot_val, reset_val] = [show(context), show(atBoot), show(atLogin)];
      const range = 'min' in type ? type : undefined;
      return {
        name,
        setting,
        unit: range?.unit,
        context: whoMaySet(listed),
        vartype: type.kind,
        source: setting !== reset_val ? 'session' : setting !== boot_val ? 'client' : 'default',
        min_val: range && numberText(range, range.min),
        max_val: range && numberText(range, range.max),
        enumvals: type.kind === 'enum' ? type.values : undefined,
        boot_val,
        reset_val,
      };
    });
  },
);

function whoMaySet({ name, change, adminOnly }: Setting): string {
  if (adminOnly) return 'superuser';
  return change || name.startsWith('transaction_') ? 'user' : 'internal';
}
