/** What follows a route's text as it is edited. */
import { useMemo, useRef } from "preact/hooks";
import { type Kinds, post, type Preview, type Spot, type StageView } from "../api.ts";
import { useLoad } from "../hooks.ts";
import { idOf, type Outline, outlineOf, type Stage } from "./outline.ts";
import { asMapping, render } from "./value.ts";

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

/** The columns of a step's further source, which are needed to fill in its options before it can run. */
export function useTheirColumns(
  path: string,
  outline: Outline,
  stage: Stage | undefined,
  views: StageView[],
): string[] {
  const options = asMapping(stage?.noun === "step" ? stage.value.get(stage.kind) : undefined);
  const source = asMapping(options.get("from") ?? options.get("with") ?? options.get("old"));
  const feeder = outline.edges.find((edge) => edge.to === stage && edge.stream !== undefined)?.from;
  const text = source.size === 0 || feeder
    ? undefined
    : render(new Map([["params", asMapping(outline.root.get("params"))], ["from", source]]));
  const { data } = useLoad(
    async (signal) => text && await post<Preview>("preview", { path, text }, signal),
    [text],
    TYPING_PAUSE,
  );
  return (feeder ? views.find((view) => idOf(view.at) === feeder.id) : data ? data.stages[0] : undefined)?.columns ??
    [];
}
