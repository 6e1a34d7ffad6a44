import { useState } from "preact/hooks";
import { get, type Kinds, type Noun, type Project, type RouteEntry, type RouteText, type Spot } from "../api.ts";
import { link, useAction, useLoad } from "../hooks.ts";
import { Icon } from "../parts/Icon.tsx";
import { Notice } from "../parts/Notice.tsx";
import { Prompt } from "../parts/Prompt.tsx";
import { fileName, stem, t } from "../words.ts";
import { useDraft } from "./draft.ts";
import { addFlow, addItem, patch, remove, swapWithNext } from "./edits.ts";
import { Offers } from "./Fields.tsx";
import { useOutline, usePreview, useTheirColumns } from "./following.ts";
import { Graph } from "./Graph.tsx";
import { beginningOf, KindPicker } from "./KindPicker.tsx";
import { feederOf, flowPath, idOf, type Stage } from "./outline.ts";
import { RowsPane } from "./RowsPane.tsx";
import { RunButton } from "./RunButton.tsx";
import { Settings } from "./Settings.tsx";
import { StageForm } from "./StageForm.tsx";
import { asMapping } from "./value.ts";
import { YamlPane } from "./YamlPane.tsx";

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
  const [parameters, setParameters] = useState<Record<string, string>>({});
  const [asking, setAsking] = useState(false);

  const { stages } = outline;
  const stage = stages.find(({ id }) => chosen && id === idOf(chosen)) ?? stages[0];
  const at = stage?.at ?? { flow: "", part: "from", index: 0 };
  const preview = usePreview({ path, text, at, allRows, parameters });
  const parameterNames = [...asMapping(outline.root.get("params")).keys()];
  const isJob = outline.root.has("tasks");
  const hasRows = stage !== undefined && stage.noun !== "task";
  const editable = isYaml && !readOnly && stages.length > 0;
  const lineOf = (offset: number) => text.slice(0, offset).split("\n").length;
  const faulty = stages.filter(({ span }) =>
    preview.problems.some(({ line }) => line >= lineOf(span[0]) && line <= lineOf(span[1]))
  );
  const feeder = stage && (feederOf(stage, stages) ?? stage);
  const columns = preview.stages.find((view) => idOf(view.at) === feeder?.id)?.columns ?? [];

  const theirColumns = useTheirColumns(path, outline, stage, preview.stages);
  const { data: files = [] } = useLoad((signal) => get<string[]>("files", {}, signal), []);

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
        unread={outline.unread.filter(({ from }) => from === stage).map(({ stream }) => stream)}
        onFlow={(stream) =>
          rearrange(addFlow(text, `${stream}-rows`, stream), { flow: `${stream}-rows`, part: "from", index: 0 })}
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
          {parameterNames.length > 0 && (
            <button
              type="button"
              class="quiet"
              aria-pressed={Object.keys(parameters).length > 0}
              onClick={() => setAsking(true)}
            >
              {t("Parameters")}
            </button>
          )}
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
          {(isJob || stage?.noun === "task" ? ["task" as const] : ["step" as const, "target" as const]).map((noun) => (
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
            <RunButton
              route={props.entry}
              parameters={parameters}
              dirty={draft.dirty}
              save={draft.save}
              refresh={props.refresh}
            />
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
      <div class={hasRows ? "bench" : "bench rowless"}>
        {hasRows && (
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
            value={{
              columns,
              theirColumns,
              files,
              streams: outline.streams,
              connections: props.connections,
              sources: kinds.source,
            }}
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
      {asking && (
        <Prompt
          title={t("Parameters")}
          names={parameterNames}
          answers={parameters}
          hint={t("As in the route")}
          action={t("Use")}
          onClose={() => setAsking(false)}
          onAnswer={(answers) => {
            setParameters(answers);
            setAsking(false);
          }}
        />
      )}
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
