/** Plans and expressions never change, so what is derived from one can be kept for as long as it lives. */
export function memoized<Key extends object, Result>(derive: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    const result = derive(key);
    results.set(key, result);
    return result;
  };
}
