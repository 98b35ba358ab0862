import { useRef, useState } from 'preact/hooks';

/** Longer than a slow double click. */
const REST_MS = 1000;

interface Rest {
  readonly resting: boolean;
  begin(): void;
  end(): void;
}

/** The moment after a press in which a second one was probably not meant. */
export function useRest(): Rest {
  const [resting, setResting] = useState(false);
  const timer = useRef<number>(undefined);
  const end = (): void => setResting(false);
  const begin = (): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(end, REST_MS);
    setResting(true);
  };
  return { resting, begin, end };
}
