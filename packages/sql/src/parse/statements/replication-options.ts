import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import { booleanOfText, booleanOption, distinctOptions, optionText } from '../options.ts';

/** The WITH (…) of a publication or subscription. */
export class ReplicationOptions {
  readonly #options: ReadonlyMap<string, DefElem>;

  /** `fixed` has PostgreSQL's options that may be said only as they are here, if at all. */
  constructor(
    nodes: readonly Node[] | undefined,
    object: 'publication' | 'subscription',
    known: readonly string[],
    fixed: Readonly<Record<string, string | boolean | null>>,
  ) {
    this.#options = new Map(distinctOptions(nodes).map((option) => [option.defname ?? '', option]));
    for (const [name, option] of this.#options) {
      if (known.includes(name)) continue;
      if (!Object.hasOwn(fixed, name)) throw new ColonnadeError('42601', `unrecognized ${object} parameter: "${name}"`);
      const value = optionText(option);
      if ((booleanOfText(value) ?? value) !== fixed[name]) throw unsupported(`${name} = ${value}`);
    }
  }

  text(name: string): string | undefined {
    const option = this.#options.get(name);
    return option && optionText(option);
  }

  /** True unless it is said otherwise. */
  flag(name: string): boolean {
    return booleanOption(this.#options.get(name) ?? {});
  }
}
