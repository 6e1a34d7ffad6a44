/** A route's stages and how rows pass between them, from its text alone, so that it shows even with mistakes. */
import type { Noun, Spot } from "../api.ts";
import { type Path, spanOf } from "./edits.ts";
import { asList, asMapping, type Mapping, parse, render, type Value, valueOf } from "./value.ts";

export interface Stage {
  id: string;
  at: Spot;
  noun: Noun;
  kind: string;
  value: Mapping;
  path: Path;
  /** The list that it is in, with how many that has. */
  list: Path;
  siblings: number;
  span: [number, number];
}

export interface Edge {
  from: Stage;
  to: Stage;
  stream?: string;
  /** Which of the first stage's rows go this way. */
  carries: "out" | "dropped" | "rejected";
}

export interface Outline {
  root: Mapping;
  stages: Stage[];
  edges: Edge[];
  streams: string[];
  /** Side streams that nothing reads. */
  unread: { from: Stage; stream: string }[];
}

const PARTS: Record<string, Noun> = {
  "from": "source",
  "steps": "step",
  "to": "target",
  "tasks": "task",
  "on-success": "task",
  "on-failure": "task",
};
const BESIDE = ["name", "on-error"];

export const idOf = (at: Spot): string => `${at.part}/${at.index}/${at.flow}`;

export const flowPath = (flow: string): Path => flow === "" ? [] : ["flows", flow];

/** Undefined while the text is not YAML. `isKind` tells a kind's name from the options beside it. */
export function outlineOf(text: string, isKind: (noun: Noun, name: string) => boolean): Outline | undefined {
  const document = parse(text);
  if (document.errors.length > 0) return undefined;
  const root = asMapping(valueOf(document.contents, document));
  const flows: [string, Value][] = root.has("flows") ? [...asMapping(root.get("flows"))] : [["", root]];
  const stages = flows.flatMap(([flow, parts]) =>
    Object.entries(PARTS).flatMap(([part, noun]) => {
      const written = asMapping(parts).get(part);
      const list = [...flowPath(flow), part];
      return asList(written).map((item, index, all): Stage => {
        const value = typeof item === "string" ? new Map([[item, null]]) : asMapping(item);
        const keys = [...value.keys()].filter((key) => !BESIDE.includes(key));
        const kind = keys.find((key) => isKind(noun, key)) ?? keys[0] ?? "?";
        const path = Array.isArray(written) ? [...list, index] : list;
        const at = { flow, part, index };
        const span = spanOf(text, document.getIn(path, true));
        return { id: idOf(at), at, noun, kind, value, path, list, siblings: all.length, span };
      });
    })
  );
  const outlets = stages.flatMap((stage) => outletsOf(stage, stages));
  const edges = stages.flatMap((stage): Edge[] => {
    const feeder = feederOf(stage, stages);
    const streams = streamsIn(new Map([...stage.value].filter(([key]) => key !== "on-error")));
    return [
      ...feeder ? [{ from: feeder, to: stage, carries: "out" as const }] : [],
      ...outlets.filter((outlet) => streams.includes(outlet.stream)).map((outlet) => ({ ...outlet, to: stage })),
    ];
  });
  const unread = outlets.filter(({ carries, stream }) =>
    carries !== "out" && !edges.some((edge) => edge.stream === stream)
  );
  return { root, stages, edges, streams: [...new Set(outlets.map((outlet) => outlet.stream))], unread };
}

const isOnMainLine = (stage: Stage) => ["from", "steps", "tasks"].includes(stage.at.part);

/** The stage before it in its own flow. */
export function feederOf(stage: Stage, stages: Stage[]): Stage | undefined {
  return stages.slice(0, stages.indexOf(stage)).findLast((other) =>
    other.at.flow === stage.at.flow &&
    (isOnMainLine(other) || (other.noun === "task" && other.at.part === stage.at.part))
  );
}

function outletsOf(from: Stage, stages: Stage[]): (Omit<Edge, "to"> & { stream: string })[] {
  const body = from.value.get(from.kind);
  const options = asMapping(body);
  const dealt = from.kind === "distribute" ? (body instanceof Map ? [...body.values()] : [body ?? null]).flat() : [];
  const cases = from.kind === "switch" ? [...asMapping(options.get("cases")).values()].flat() : [];
  const ends = stages.findLast((other) => other.at.flow === from.at.flow && isOnMainLine(other)) === from;
  const named = (names: (Value | undefined)[], carries: Edge["carries"]) =>
    names.flatMap((stream) => typeof stream === "string" && stream !== "" ? [{ from, stream, carries }] : []);
  return [
    ...named(ends ? [from.at.flow] : [], "out"),
    ...named([options.get("else"), ...cases, ...dealt], "dropped"),
    ...named([asMapping(from.value.get("on-error")).get("stream")], "rejected"),
  ];
}

function streamsIn(value: Value): string[] {
  if (Array.isArray(value)) return value.flatMap(streamsIn);
  return [...asMapping(value)].flatMap(([key, item]) =>
    key === "stream" && typeof item === "string" ? [item] : streamsIn(item)
  );
}

/** Its options in a few words. */
export function gistOf(stage: Stage): string {
  const body = stage.value.get(stage.kind) ?? null;
  if (typeof body === "string") return stage.noun === "step" ? body : body.slice(body.lastIndexOf("/") + 1);
  const main = body instanceof Map
    ? body.get("column") ?? body.get("where") ?? body.get("by") ?? body.get("columns")
    : undefined;
  if (streamsIn(body).length > 0) return streamsIn(body).join(", ");
  if (body instanceof Map && main === undefined) return [...body.keys()].join(", ");
  return asList(main ?? body).map((item) => typeof item === "string" ? item : render(item)).join(", ");
}
