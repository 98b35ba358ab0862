import { descriptionOf } from '@colonnade/catalog';
import { type Fragment, operatorsIn } from '@colonnade/planner';
import type { node } from '@colonnade/protocol';
import { type Expression, elementOf, expressionsOf, operandsOf } from '@colonnade/sql';
import { EVERY_ZONE, zoneRules } from './zone-rules.ts';

const known = new WeakMap<Fragment, node.ZoneRules[]>();

const isInstant = ({ type }: Expression): boolean =>
  elementOf(type).kind === 'timestamptz' || descriptionOf(elementOf(type)).zoned !== undefined;

/** The named zones that a fragment may compute in, as this machine has them. */
export function zonesUsed(fragment: Fragment): node.ZoneRules[] {
  const zones = known.get(fragment) ?? [...namesIn(fragment)].flatMap((name) => zoneRules(name) ?? []);
  known.set(fragment, zones);
  return zones;
}

/** A zone is always a text argument of a call that takes or gives a `timestamptz`, or another zoned type. */
function namesIn({ plan }: Fragment): Set<string> {
  const names = new Set<string>();
  const visit = (term: Expression): void => {
    operandsOf(term).forEach(visit);
    if (term.kind !== 'call' || ![term, ...term.args].some(isInstant)) return;
    for (const arg of term.args) if (arg.kind === 'literal' && arg.type.kind === 'text') names.add(String(arg.value));
    if (term.name.startsWith('timezone(text') && term.args[0]?.kind !== 'literal') names.add(EVERY_ZONE);
  };
  for (const operator of operatorsIn(plan)) {
    expressionsOf(operator).forEach(visit);
    if (operator.kind === 'generate') operator.calls.forEach(visit);
    if (operator.kind === 'window') for (const { frame } of operator.functions) names.add(frame?.timeZone ?? 'UTC');
  }
  names.delete('UTC');
  return names;
}
