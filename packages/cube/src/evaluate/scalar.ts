import type { ScalarType } from '@colonnade/catalog';
import type { Location } from './location.ts';

export type ScalarValue = number | string | boolean | null;

export interface Scalar {
  readonly kind: 'scalar';
  /** NULL has the type `any`. */
  readonly type: 'number' | 'string' | 'boolean' | 'any';
  /** For the text of a time or an interval: the type by which it compares. */
  readonly comparesAs?: ScalarType | undefined;
  /** Whether it is surely empty wherever there are no facts. */
  readonly needsFacts: boolean;
  value(at: Location): ScalarValue;
}
