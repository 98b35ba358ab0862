import { ColonnadeError } from '@colonnade/protocol';
import { kernelFunction } from './formula.ts';
import { DAY, isInfiniteTimestamp } from './moments.ts';

const settingName = kernelFunction<string | null>('pg_zone_setting($1)', 'VARCHAR');
const sessionZone = kernelFunction<string>('pg_session_zone($1)', 'VARCHAR');
const offsetAt = kernelFunction('pg_zone_offset($1, $2)', 'VARCHAR', 'TIMESTAMPTZ');

/** For what SET TIME ZONE is given, the name that SHOW gives, and that stands for the zone from then on. */
export function zoneSetting(value: string): string {
  const name = settingName(value);
  if (name !== null) return name;
  throw new ColonnadeError('22023', `invalid value for parameter "TimeZone": "${value}"`, {
    hint: 'Give UTC, a name such as Europe/Paris, or an offset in whole minutes of less than 16 hours.',
  });
}

let last = { setting: 'UTC', name: 'UTC' };

/** What functions know a session's zone by. They would take the setting `CET` for the abbreviation. */
export function sessionZoneName(setting: string): string {
  if (setting === 'UTC') return setting;
  if (setting !== last.setting) last = { setting, name: sessionZone(setting) };
  return last.name;
}

/** The earliest and the latest local time that can mean an instant. They differ only near a change of the clocks. */
export function localTimesOf(instant: bigint, zone: string): [bigint, bigint] {
  if (isInfiniteTimestamp(instant)) return [instant, instant];
  const [before, after] = [instant + offsetAt(zone, instant - 2n * DAY), instant + offsetAt(zone, instant + 2n * DAY)];
  return before < after ? [before, after] : [after, before];
}

const stateText = kernelFunction<string | null>('pg_region_state($1, $2)', 'VARCHAR', 'TIMESTAMPTZ');

export interface RegionState {
  readonly abbreviation: string;
  readonly secondsEast: number;
  readonly isSummer: boolean;
}

/** Undefined if the name is that of no region. */
export function regionState(name: string, instant: bigint): RegionState | undefined {
  const [abbreviation, seconds, summer] = stateText(name, instant)?.split(' ') ?? [];
  return abbreviation === undefined
    ? undefined
    : { abbreviation, secondsEast: Number(seconds), isSummer: summer === 't' };
}
