import { pgType, type TypeDescription } from '../description.ts';

declare module '../../types.ts' {
  interface AddedTypes {
    jsonpath: { readonly kind: 'jsonpath' };
  }
}

export const jsonpath: TypeDescription = {
  ...pgType('jsonpath', 4072, 4073, -1),
  type: { kind: 'jsonpath' },
  category: 'U',
  physical: 'bytes',
  codec: 'jsonpath',
  equality: 'none',
  unbounded: true,
  odbc: { code: -1 },
};
