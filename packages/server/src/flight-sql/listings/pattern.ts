const ANY_ONE = Symbol('_');
const ANY_RUN = Symbol('%');

/** As LIKE, with a backslash for its escape. It goes back only to the last `%`, so no pattern takes long. */
export function matcher(pattern: string | undefined): (name: string) => boolean {
  if (pattern === undefined) return () => true;
  const parts = Array.from(pattern.matchAll(/\\(.)|(%+)|(.)/gsu), ([, escaped, run, plain]) =>
    run ? ANY_RUN : plain === '_' ? ANY_ONE : (escaped ?? plain),
  );
  return (name) => {
    const letters = [...name];
    let retry: { part: number; letter: number } | undefined;
    let [part, letter] = [0, 0];
    while (letter < letters.length) {
      if (parts[part] === ANY_RUN) retry = { part: ++part, letter };
      else if (parts[part] === ANY_ONE || parts[part] === letters[letter]) [part, letter] = [part + 1, letter + 1];
      else if (retry) [part, letter] = [retry.part, ++retry.letter];
      else return false;
    }
    return part + Number(parts[part] === ANY_RUN) === parts.length;
  };
}
