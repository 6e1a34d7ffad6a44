import { useMemo, useRef, useState } from "preact/hooks";
import {
  get,
  type Kinds,
  type Noun,
  post,
  type Preview,
  type Project,
  type RouteEntry,
  type RouteText,
  type Spot,
} from "../api.ts";
import { link, useAction, useLoad } from "../hooks.ts";
import { Icon } from "../parts/Icon.tsx";
import { Notice } from "../parts/Notice.tsx";
import { fileName, stem, t } from "../words.ts";
import { useDraft } from "./draft.ts";
import { addItem, patch, remove, swapWithNext } from "./edits.ts";
import { Fields, Offers } from "./Fields.tsx";
import { Graph } from "./Graph.tsx";
import { beginningOf, KindPicker } from "./KindPicker.tsx";
import { feederOf, flowPath, idOf, type Outline, outlineOf, type Stage } from "./outline.ts";
import { RowsPane } from "./RowsPane.tsx";
import { RunButton } from "./RunButton.tsx";
import { StageForm } from "./StageForm.tsx";
import { asMapping, render, withEntry } from "./value.ts";
import { YamlPane } from "./YamlPane.tsx";

const TYPING_PAUSE = 250;
const ADDING = { step: "Add a step", target: "Add a target", task: "Add a task" } as const;

export function Editor({ path, project, refresh }: { path: string; project: Project; refresh: () => void }) {
  const { data, error } = useLoad(
    (signal) =>
      Promise.all([get<RouteText>("route", { path }, signal), get<Kinds>("kinds"), get<string[]>("connections")]),
    [path],
  );
  const entry = project.routes.find((route) => route.path === path);
  return data
    ? <Workbench loaded={data[0]} kinds={data[1]} connections={data[2]} entry={entry} refresh={refresh} />
    : (
      <div class="page">
        <Notice text={error} />
      </div>
    );
}

/** While the text is not YAML, the last outline stays in view. */
function useOutline(text: string, kinds: Kinds): [outline: Outline, current: boolean] {
  const last = useRef<Outline>({ root: new Map(), stages: [], edges: [], streams: [] });
  const outline = useMemo(() => outlineOf(text, (noun, key) => kinds[noun].some(({ name }) => name === key)), [text]);
  last.current = outline ?? last.current;
  return [last.current, outline !== undefined];
}

/** While a mistake hides them, the last rows and columns stay, so that the pickers that could mend it still work. */
function usePreview(wish: { path: string; text: string; at: Spot; allRows: boolean }) {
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

function Workbench(
  props: { loaded: RouteText; kinds: Kinds; connections: string[]; entry?: RouteEntry; refresh: () => void },
) {
  const { loaded: { path, readOnly }, kinds } = props;
  const saving = useAction();
  const draft = useDraft(props.loaded, () => saving.attempt(draft.save));
  const { text, edit } = draft;
  const [outline, isYaml] = useOutline(text, kinds);
  const [chosen, choose] = useState<Spot>();
  const [settings, showSettings] = useState(false);
  const [adding, setAdding] = useState<keyof typeof ADDING>();
  const [allRows, setAllRows] = useState(false);
  const [moves, setMoves] = useState(0);

  const { stages } = outline;
  const stage = stages.find(({ id }) => chosen && id === idOf(chosen)) ?? stages[0];
  const at = stage?.at ?? { flow: "", part: "from", index: 0 };
  const preview = usePreview({ path, text, at, allRows });
  const isJob = outline.root.has("tasks");
  const editable = isYaml && !readOnly && stages.length > 0;
  const lineOf = (offset: number) => text.slice(0, offset).split("\n").length;
  const faulty = stages.filter(({ span }) =>
    preview.problems.some(({ line }) => line >= lineOf(span[0]) && line <= lineOf(span[1]))
  );
  const feeder = stage && (feederOf(stage, stages) ?? stage);
  const columns = preview.stages.find((view) => idOf(view.at) === feeder?.id)?.columns ?? [];

  function select(spot: Spot) {
    choose(spot);
    showSettings(false);
  }

  /** Another stage may now be in the same place, and must not inherit the form's state. */
  function rearrange(edited: string, next: Spot) {
    edit(edited);
    select(next);
    setMoves(moves + 1);
    setAdding(undefined);
  }

  /** A step goes after the selected one, and a target after the others. */
  function add(noun: Noun, yaml: string) {
    const part = noun === "task" ? at.part : noun === "step" ? "steps" : "to";
    const count = stages.filter((other) => other.at.flow === at.flow && other.at.part === part).length;
    const index = noun !== "target" && at.part === part
      ? at.index + 1
      : noun === "step" && at.part === "from"
      ? 0
      : count;
    rearrange(addItem(text, [...flowPath(at.flow), part], index, yaml), { flow: at.flow, part, index });
  }

  function form(stage: Stage) {
    return (
      <StageForm
        key={`${stage.id} ${stage.kind} ${moves}`}
        stage={stage}
        kinds={kinds}
        onChange={(value) => edit(patch(text, stage.path, value))}
        onMove={(by) =>
          rearrange(swapWithNext(text, stage.list, Math.min(at.index, at.index + by)), { ...at, index: at.index + by })}
        onRemove={() => rearrange(remove(text, stage.path), feederOf(stage, stages)?.at ?? at)}
      />
    );
  }

  return (
    <div class="editor">
      <header class="bar editor-head">
        <h1 title={path}>{fileName(path)}</h1>
        {draft.dirty && <span class="tag warm">{t("Not saved")}</span>}
        {readOnly && <span class="tag">{t("Read only")}</span>}
        <a class="muted" href={link("history", { route: path })}>{t("History")}</a>
        <span class="actions push">
          <button
            type="button"
            class="quiet"
            aria-pressed={settings}
            disabled={!editable}
            onClick={() => showSettings(!settings)}
          >
            <Icon name="settings" />
            {t("Settings")}
          </button>
          {(isJob ? ["task" as const] : ["step" as const, "target" as const]).map((noun) => (
            <button
              type="button"
              key={noun}
              disabled={!editable}
              onClick={() => setAdding(noun)}
            >
              <Icon name="plus" />
              {t(ADDING[noun])}
            </button>
          ))}
          <button
            type="button"
            class={draft.dirty ? "primary" : ""}
            disabled={!draft.dirty}
            title="Ctrl+S"
            onClick={() => saving.attempt(draft.save)}
          >
            <Icon name="check" />
            {t("Save")}
          </button>
          {props.entry && (
            <RunButton route={props.entry} dirty={draft.dirty} save={draft.save} refresh={props.refresh} />
          )}
        </span>
      </header>
      <Notice text={saving.error} banner>
        <button type="button" onClick={() => saving.attempt(draft.revert)}>{t("Discard my edits and reload")}</button>
      </Notice>
      <Graph
        outline={outline}
        views={preview.counts}
        selected={stage}
        faulty={faulty}
        onSelect={(next) => select(next.at)}
      />
      <div class={isJob || stages.length === 0 ? "bench rowless" : "bench"}>
        {!isJob && stages.length > 0 && (
          <section class="pane rows">
            <Notice text={preview.error} banner />
            <RowsPane
              preview={preview.rows}
              at={at}
              stale={preview.rows ? preview.stale : preview.loading}
              allRows={allRows}
              onAllRows={setAllRows}
              onStep={editable ? (yaml) => add("step", yaml) : undefined}
            />
          </section>
        )}
        <fieldset class="pane form" disabled={!editable}>
          <Offers.Provider
            value={{ columns, streams: outline.streams, connections: props.connections, sources: kinds.source }}
          >
            {settings ? <Settings outline={outline} kinds={kinds} text={text} edit={edit} /> : stage && form(stage)}
          </Offers.Provider>
        </fieldset>
        <section class="pane source">
          <YamlPane
            text={text}
            readOnly={readOnly}
            problems={preview.problems}
            span={isYaml ? stage?.span : undefined}
            onChange={edit}
            onCursor={(offset) => {
              const under = stages.find(({ span }) => lineOf(span[0]) <= lineOf(offset) && offset <= span[1]);
              if (under) select(under.at);
            }}
          />
          <div class="problems">
            {preview.problems.map(({ line, message }) => (
              <Notice
                key={`${line} ${message}`}
                text={line > 0 ? t("Line {line}: {message}", { line, message }) : message}
                banner
              />
            ))}
          </div>
        </section>
      </div>
      {adding && (
        <KindPicker
          title={t(ADDING[adding])}
          noun={adding}
          forms={kinds[adding]}
          onClose={() => setAdding(undefined)}
          onPick={(picked) => add(adding, beginningOf(picked, adding, stem(path)))}
        />
      )}
    </div>
  );
}

/** What a route or job has besides its stages. A watch may be written as one word, and is shown as an option. */
function Settings(
  { outline: { root }, kinds, text, edit }: {
    outline: Outline;
    kinds: Kinds;
    text: string;
    edit: (text: string) => void;
  },
) {
  const watch = new Map([["watch", "true"]]);
  const fields = root.has("tasks") ? kinds.job : kinds.route;
  return (
    <>
      <header class="bar">
        <h2>{t("Settings")}</h2>
      </header>
      <div class="scroll">
        <Fields
          label={t("Settings")}
          fields={fields}
          open={fields.length}
          value={root.get("trigger") === "watch" ? withEntry(root, "trigger", watch) : root}
          onChange={(value) => {
            const next = asMapping(value);
            edit(
              patch(
                text,
                [],
                render(next.get("trigger") ?? null) === render(watch) ? withEntry(next, "trigger", "watch") : next,
              ),
            );
          }}
        />
      </div>
    </>
  );
}
