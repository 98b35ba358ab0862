/** The objects that an error is about, by their names. ORMs read these to tell which rule a write broke. */
export interface ErrorSubject {
  readonly schema?: string | undefined;
  readonly table?: string | undefined;
  readonly column?: string | undefined;
  readonly type?: string | undefined;
  readonly constraint?: string | undefined;
}

/** An error that SQL raises is only a text. There, this follows its SQLSTATE. It has no space or bracket. */
export function subjectText(subject: ErrorSubject): string {
  const given = Object.entries(subject).filter(([, name]) => name !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

export function parseSubject(text: string): ErrorSubject | undefined {
  return text === '' ? undefined : Object.fromEntries(new URLSearchParams(text));
}
