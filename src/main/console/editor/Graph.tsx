import { graphlib, layout, type Point } from "dagre/dist/dagre.js";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { StageView } from "../api.ts";
import { Icon, type IconName } from "../parts/Icon.tsx";
import { number, t, titleOf } from "../words.ts";
import { type Edge, gistOf, idOf, type Outline, type Stage } from "./outline.ts";

const NODE = { width: 156, height: 52 };

function iconOf({ noun, kind }: Stage): IconName {
  if (["stream", "switch", "distribute", "union", "join", "lookup"].includes(kind)) return "branch";
  if (["table", "query", "sql", "call"].includes(kind)) return "database";
  if (["filter", "dedup", "drop-missing", "outliers", "limit", "validate"].includes(kind)) return "funnel";
  return noun === "step" ? "wand" : noun === "task" ? "play" : "file";
}

/** A stream's name is written on its edge only where the stage at its end does not show it. */
const labelOf = (edge: Edge) => edge.to.kind === "stream" ? undefined : edge.stream ?? branchOf(edge);

const branchOf = ({ from, to }: Edge) => to.noun === "task" && to.at.part !== from.at.part ? to.at.part : undefined;

function arranged({ stages, edges }: Outline): graphlib.Graph {
  const graph = new graphlib.Graph({ multigraph: true })
    .setGraph({ rankdir: "LR", align: "UL", ranksep: 16, nodesep: 14, edgesep: 14, marginx: 20, marginy: 18 });
  stages.forEach((stage) => graph.setNode(stage.id, { ...NODE }));
  edges.forEach((edge, index) => {
    const width = Math.max(44, 7 * (labelOf(edge)?.length ?? 0));
    graph.setEdge(
      edge.from.id,
      edge.to.id,
      { width, height: 20, labelpos: "c", weight: edge.stream ? 1 : 8 },
      String(index),
    );
  });
  layout(graph);
  return graph;
}

/** A side branch leaves from under or over its stage; all else runs from left to right. */
function curve(from: Point, via: Point, to: Point): string {
  const start = from.x + NODE.width / 2;
  const end = to.x - NODE.width / 2 - 1;
  const bend = (x1: number, y1: number, x2: number, y2: number) =>
    `C${(x1 + x2) / 2},${y1} ${(x1 + x2) / 2},${y2} ${x2},${y2}`;
  const rise = via.y - from.y;
  const first = Math.abs(rise) > NODE.height * 0.8
    ? `M${from.x},${from.y + Math.sign(rise) * NODE.height / 2}Q${from.x},${via.y} ${from.x + 30},${via.y}H${via.x}`
    : `M${start},${from.y}${bend(start, from.y, via.x, via.y)}`;
  return first + bend(via.x, via.y, end, to.y);
}

export function Graph(
  props: { outline: Outline; views: StageView[]; selected?: Stage; faulty: Stage[]; onSelect: (stage: Stage) => void },
) {
  const { stages, edges } = props.outline;
  const shape = JSON.stringify([
    stages.map((stage) => stage.id),
    edges.map((edge) => [edge.from.id, edge.to.id, labelOf(edge)]),
  ]);
  const graph = useMemo(() => arranged(props.outline), [shape]);
  const canvas = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const button = canvas.current?.querySelector<HTMLElement>("[aria-pressed=true]");
    button?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (canvas.current?.contains(document.activeElement)) button?.focus();
  }, [props.selected?.id]);

  const viewOf = (stage: Stage) => props.views.find((view) => idOf(view.at) === stage.id);
  function countOf(edge: Edge): number | undefined {
    const alone = edge.to.noun === "source" && edges.filter((other) => other.to === edge.to).length === 1;
    if (alone) return viewOf(edge.to)?.out;
    const shared = edges.some((other) =>
      other.from === edge.from && other.carries === "dropped" && other.stream !== edge.stream
    );
    return edge.carries === "dropped" && shared ? undefined : viewOf(edge.from)?.[edge.carries];
  }

  function walk(event: KeyboardEvent, stage: Stage) {
    const next =
      stages[stages.indexOf(stage) + ({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    props.onSelect(next);
  }

  if (stages.length === 0) return null;
  const { width, height } = graph.graph();
  return (
    <div class="graph" role="group" aria-label={t("Steps")}>
      <div ref={canvas} style={{ width, height }}>
        <svg width={width} height={height}>
          <marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0l8 4-8 4z" />
          </marker>
          {edges.map((edge, index) => {
            const via = graph.edge(edge.from.id, edge.to.id, String(index));
            const count = edge.to.noun === "task" ? undefined : countOf(edge);
            return (
              <g key={index} class={edge.stream || branchOf(edge) ? "edge side" : "edge"}>
                <path d={curve(graph.node(edge.from.id), via, graph.node(edge.to.id))} marker-end="url(#arrow)" />
                <text class="count" x={via.x} y={via.y - 7}>{count === undefined ? "" : number(count)}</text>
                <text x={via.x} y={via.y + 15}>{labelOf(edge)}</text>
              </g>
            );
          })}
        </svg>
        {stages.map((stage) => {
          const { x, y } = graph.node(stage.id);
          const name = stage.value.get("name");
          const titled = typeof name === "string" && stage.kind !== "sql-file";
          return (
            <button
              type="button"
              key={stage.id}
              class={`node ${stage.noun} ${props.faulty.includes(stage) ? "faulty" : ""}`}
              style={{ left: x - NODE.width / 2, top: y - NODE.height / 2, ...NODE }}
              aria-pressed={stage === props.selected}
              tabIndex={stage === (props.selected ?? stages[0]) ? 0 : -1}
              title={gistOf(stage)}
              onClick={() => props.onSelect(stage)}
              onKeyDown={(event) => walk(event, stage)}
            >
              <Icon name={props.faulty.includes(stage) ? "alert" : iconOf(stage)} />
              <span>
                <strong>{titled ? name : titleOf(stage.kind, stage.noun) ?? stage.kind}</strong>
                <small>{gistOf(stage)}</small>
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
