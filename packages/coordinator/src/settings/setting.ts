import type { BindingContext, Using } from '../session/contexts.ts';
import type { SessionSettings } from '../session/session.ts';
import type { ValueType } from './value-types.ts';

export type SettingContext = BindingContext & Using<'version' | 'statementTimeoutMs'>;

export interface Setting {
  readonly name: string;
  /** By default it is a string. */
  readonly type?: ValueType;
  /** A number is in its type's unit. */
  show(context: SettingContext): string;
  readonly adminOnly?: boolean;
  /** As in PostgreSQL, `pg_settings` and SHOW ALL leave it out. */
  readonly unlisted?: boolean;
  /** Absent for what can only be shown. With no key, the value is checked and nothing is kept. */
  readonly change?: {
    /** `others` keeps it by its name. */
    readonly key?: keyof SessionSettings;
    parse(context: SettingContext, values: readonly string[]): unknown;
  };
}
