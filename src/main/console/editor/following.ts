/** What follows a route's text as it is edited. */
import { useMemo, useRef } from "preact/hooks";
import { type Kinds, post, type Preview, type Spot } from "../api.ts";
import { useLoad } from "../hooks.ts";
import { type Outline, outlineOf } from "./outline.ts";

const TYPING_PAUSE = 250;

/** While the text is not YAML, the last outline stays in view. */
export function useOutline(text: string, kinds: Kinds): [outline: Outline, current: boolean] {
  const last = useRef<Outline>({ root: new Map(), stages: [], edges: [], streams: [], unread: [] });
  const outline = useMemo(() => outlineOf(text, (noun, key) => kinds[noun].some(({ name }) => name === key)), [text]);
  last.current = outline ?? last.current;
  return [last.current, outline !== undefined];
}

/** While a mistake hides them, the last rows and columns stay, so that the pickers that could mend it still work. */
export function usePreview(
  wish: { path: string; text: string; at: Spot; allRows: boolean; parameters: Record<string, string> },
) {
  const last = useRef<{ text?: string; rows?: Preview; stages: Preview["stages"] }>({ stages: [] });
  const pause = last.current.text === undefined || last.current.text === wish.text ? 0 : TYPING_PAUSE;
  const { data, error, loading } = useLoad((signal) => post<Preview>("preview", wish, signal), [wish], pause);
  const { rows, stages } = last.current;
  last.current = {
    text: wish.text,
    rows: data?.after ? data : rows,
    stages: data?.stages.length ? data.stages : stages,
  };
  return {
    ...last.current,
    loading,
    error,
    counts: data?.stages ?? [],
    problems: data?.problems ?? [],
    stale: loading || !data?.after,
  };
}
