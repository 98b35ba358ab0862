/** An array's elements, with a list within a list for each further dimension. */
export type Nested<Element> = (Element | null | Nested<Element>)[];

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"|[{}]|[^,{}]+/gs;

/** Reads the text that PostgreSQL prints for an array. As in its JSON, the lower bounds are left out. */
export function readArrayText<Element>(text: string, read: (element: string) => Element): Nested<Element> {
  const open: Nested<Element>[] = [[]];
  for (const [token, quoted] of text.slice(text.indexOf('{') + 1, -1).matchAll(TOKEN)) {
    if (token === '{') open.push([]);
    else {
      const item =
        token === '}' ? open.pop() : token === 'NULL' ? null : read(quoted?.replace(/\\(.)/gs, '$1') ?? token);
      open.at(-1)?.push(item ?? null);
    }
  }
  return open[0] ?? [];
}
