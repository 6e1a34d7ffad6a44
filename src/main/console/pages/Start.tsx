import { useState } from "preact/hooks";
import { type Fix, launch, post, type Preview, type Profile, type RouteText, type Run, save } from "../api.ts";
import { link, useAction, useLoad } from "../hooks.ts";
import { Icon } from "../parts/Icon.tsx";
import { Notice } from "../parts/Notice.tsx";
import { Outcome } from "../parts/Outcome.tsx";
import { ProfiledGrid } from "../parts/ProfiledGrid.tsx";
import { fileName, finding, gloss, t } from "../words.ts";

type Options = Record<string, string>;

const ENDINGS = { xlsx: "Excel", csv: "CSV", json: "JSON", parquet: "Parquet" };
const ENCODINGS = ["UTF-8", "GB18030", "Big5", "Shift_JIS", "windows-1252"];

/** From a dropped file to its profile, a suggested route, and the clean result. */
export function Start({ file }: { file: string }) {
  const [options, setOptions] = useState<Options>({});
  const { data, error, loading } = useLoad(async (signal) => {
    const profile = await post<Profile>("profile", { file, options }, signal);
    const { path, text } = await post<RouteText>("suggestion", { file, options, fixes: [], ending: "csv" }, signal);
    return { profile, preview: await post<Preview>("preview", { path, text }, signal) };
  }, [options]);
  const read = error || loading ? undefined : data;
  return (
    <div class="split flipped">
      <section class="card pane">
        <header class="bar">
          <h1>
            <Icon name="file" />
            {fileName(file)}
          </h1>
          {read && (
            <span class="muted">
              {t("{n} row(s)", { n: read.profile.rows })} · {t("{n} column(s)", { n: read.profile.columns.length })}
            </span>
          )}
          <Reading file={file} options={options} onChange={setOptions} />
        </header>
        <Notice text={error} banner />
        {loading && <p class="empty">{t("Reading the file…")}</p>}
        {read?.preview.messages.map((message) => <p key={message} class="strip">{message}</p>)}
        {read && <ProfiledGrid profile={read.profile} rows={read.preview.after?.rows ?? []} />}
      </section>
      {read && <Suggestion file={file} options={options} found={read.profile.fixes} />}
    </div>
  );
}

/** The options that settle what a file leaves open. */
function Reading(
  { file, options, onChange }: { file: string; options: Options; onChange: (options: Options) => void },
) {
  const names = /\.xls[xm]?$/i.test(file)
    ? ["sheet", "skip"]
    : /\.(csv|tsv|txt|dat)\b/i.test(file)
    ? ["encoding", "skip"]
    : [];
  const set = (name: string, value: string) =>
    onChange(Object.fromEntries(Object.entries({ ...options, [name]: value }).filter(([, text]) => text)));
  return (
    <span class="actions push">
      {names.map((name) => (
        <label key={name} class="check muted">
          {gloss(name) ?? name}
          {name === "encoding"
            ? (
              <select onChange={(event) => set(name, event.currentTarget.value)}>
                <option value="">{t("Default")}</option>
                {ENCODINGS.map((encoding) => <option key={encoding}>{encoding}</option>)}
              </select>
            )
            : <input size={name === "skip" ? 2 : 8} onChange={(event) => set(name, event.currentTarget.value)} />}
        </label>
      ))}
    </span>
  );
}

function Suggestion({ file, options, found }: { file: string; options: Options; found: Fix[] }) {
  const [fixes, setFixes] = useState(found);
  const [ending, setEnding] = useState("xlsx");
  const [saved, setSaved] = useState<RouteText>();
  const [run, setRun] = useState<Run>();
  const action = useAction();

  /** A second go replaces the route of the first. */
  async function accept(): Promise<string> {
    const suggested = await post<RouteText>("suggestion", { file, options, fixes, ending });
    const route = await save(saved ? { ...saved, text: suggested.text } : suggested);
    setSaved(route);
    return route.path;
  }

  function toggle(chosen: Fix) {
    setRun(undefined);
    setFixes(fixes.map((fix) => fix === chosen ? { ...fix, safe: !fix.safe } : fix));
  }

  return (
    <aside class="card pane">
      <header class="bar">
        <h2>
          <Icon name="wand" />
          {t("Suggested route")}
        </h2>
      </header>
      <div class="scroll">
        <p class="muted">
          {t(
            fixes.length === 0
              ? "Nothing was found to clean."
              : "Fixes that lose nothing are ticked. The others could lose or invent values, so they are yours to choose.",
          )}
        </p>
        {fixes.map((fix) => (
          <label key={fix.step} class="fix">
            <input type="checkbox" checked={fix.safe} onChange={() => toggle(fix)} />
            <span>
              {fix.column !== null && <strong>{fix.column}</strong>}
              {finding(fix.finding)}
              <code>{fix.step}</code>
            </span>
          </label>
        ))}
      </div>
      <footer class="stack">
        <Notice text={action.error} />
        {run && <Outcome run={run} />}
        <div class="actions">
          <select
            aria-label={t("Format of the result")}
            value={ending}
            onChange={(event) => setEnding(event.currentTarget.value)}
          >
            {Object.entries(ENDINGS).map(([value, title]) => <option key={value} value={value}>{title}</option>)}
          </select>
          <button
            type="button"
            class="push"
            disabled={action.busy}
            onClick={() => action.attempt(async () => location.hash = link("route", { path: await accept() }))}
          >
            {t("Edit the route")}
          </button>
          <button
            type="button"
            class={run ? "" : "primary"}
            disabled={action.busy}
            onClick={() => action.attempt(async () => setRun(await launch("runs", { route: await accept() })))}
          >
            <Icon name="play" />
            {t(action.busy ? "Running" : "Accept and run")}
          </button>
        </div>
      </footer>
    </aside>
  );
}
