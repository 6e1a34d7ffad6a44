import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./words.ts";

export interface Loaded<T> {
  /** The last answer, which stays while the next is awaited. */
  data?: T;
  error?: string;
  loading: boolean;
}

/** Loads again whenever one of the inputs changes, after a pause in which it may change once more. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[], pause = 0): Loaded<T> {
  const key = JSON.stringify(inputs);
  const [state, setState] = useState<{ data?: T; error?: string; key?: string }>({});
  useEffect(() => {
    const stale = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const data = await load(stale.signal);
        if (!stale.signal.aborted) setState({ data, key });
      } catch (error) {
        if (!stale.signal.aborted) setState(({ data }) => ({ data, error: messageOf(error), key }));
      }
    }, pause);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [key]);
  return { data: state.data, error: state.error, loading: state.key !== key };
}

/** Something that a button starts, with how it is going. */
export function useAction(): { busy: boolean; error?: string; attempt: (work: () => Promise<unknown>) => void } {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    ...state,
    attempt(work) {
      setState({ busy: true });
      work().then(() => setState({ busy: false }), (error) => setState({ busy: false, error: messageOf(error) }));
    },
  };
}

export function useWindowEvent<K extends keyof WindowEventMap>(name: K, handle: (event: WindowEventMap[K]) => void) {
  useEffect(() => {
    addEventListener(name, handle);
    return () => removeEventListener(name, handle);
  });
}

/** The address of one of the console's pages. */
export function link(page: string, query: Record<string, string> = {}): string {
  return `#/${page}${Object.keys(query).length > 0 ? `?${new URLSearchParams(query)}` : ""}`;
}
