import { useState } from "preact/hooks";
import type { Preview, RowState, Spot } from "../api.ts";
import { ProfiledGrid } from "../parts/ProfiledGrid.tsx";
import { type Phrase, t } from "../words.ts";
import { idOf } from "./outline.ts";

type View = "Changes" | "Before" | "After";

const TALLIES: [RowState, Phrase][] = [["changed", "{n} changed"], ["dropped", "{n} dropped"], ["added", "{n} added"]];

/** The rows at one stage: what it did to them, or how they were before or after it. */
export function RowsPane(props: {
  preview?: Preview;
  at: Spot;
  stale: boolean;
  allRows: boolean;
  onAllRows: (all: boolean) => void;
  onStep?: (yaml: string) => void;
}) {
  const [chosen, choose] = useState<View>("Changes");
  const [onlyTouched, setOnlyTouched] = useState(false);
  const { preview } = props;
  if (!preview?.after) {
    return (
      <p class="empty">
        {t(props.stale ? "Reading the rows…" : "There are no rows to show until the mistakes are mended.")}
      </p>
    );
  }
  const { before, after, changes } = preview;
  const views: View[] = before ? changes ? ["Changes", "Before", "After"] : ["Before", "After"] : [];
  const view = views.includes(chosen) ? chosen : "After";
  const table = view === "Before" && before ? before : after;
  const compared = view === "Changes" ? changes : null;
  const names = (profile = after.profile) => profile.columns.map(({ name }) => name);
  const fresh = before && compared ? names().filter((name) => !names(before.profile).includes(name)) : [];
  const gone = before && compared ? names(before.profile).filter((name) => !names().includes(name)) : [];
  const here = preview.stages.findIndex((stage) => idOf(stage.at) === idOf(props.at));
  const waiting = preview.stages.slice(0, here + 1).filter((stage) => stage.needsAllRows).map(({ name }) => name);
  const rejected = preview.stages[here]?.rejected ?? 0;
  const rows = compared ? onlyTouched ? compared.touched : compared.rows : table.rows;
  return (
    <>
      <header class="bar">
        {views.length > 0 && (
          <div class="segments">
            {views.map((name) => (
              <button
                type="button"
                key={name}
                aria-pressed={name === view}
                onClick={() => choose(name)}
              >
                {t(name)}
              </button>
            ))}
          </div>
        )}
        <strong>{t("{n} row(s)", { n: table.count })}</strong>
        {TALLIES.map(([state, phrase]) => {
          const n = compared?.counts[state];
          return n ? <span key={state} class={`tally ${state}`}>{t(phrase, { n })}</span> : null;
        })}
        {rejected > 0 && <span class="warm">{t("{n} rejected", { n: rejected })}</span>}
        {fresh.length > 0 && (
          <span class="tally added" title={fresh.join(", ")}>{t("With {names}", { names: fresh.join(", ") })}</span>
        )}
        {gone.length > 0 && (
          <span class="tally dropped" title={gone.join(", ")}>{t("Without {names}", { names: gone.join(", ") })}</span>
        )}
        {compared && (
          <label class="check push">
            <input type="checkbox" checked={onlyTouched} onChange={() => setOnlyTouched(!onlyTouched)} />
            {t("Only affected rows")}
          </label>
        )}
      </header>
      {(preview.sample !== null || props.allRows) && (
        <p class={preview.sample !== null && waiting.length > 0 ? "strip caution" : "strip"} role="note">
          <span>
            {preview.sample === null
              ? t("Counts are of all rows; marks and profiles are of the first {n}.", { n: table.profile.rows })
              : t("This is a sample: the first {n} rows of the input.", { n: preview.sample })}{" "}
            {preview.sample !== null && waiting.length > 0 &&
              t("A run gives all rows to {steps}, so its values and order may differ.", { steps: waiting.join(", ") })}
          </span>
          <button
            type="button"
            class="link"
            onClick={() =>
              props.onAllRows(!props.allRows)}
          >
            {t(props.allRows ? "Use a sample" : "Use all rows")}
          </button>
        </p>
      )}
      {preview.messages.map((message) => <p key={message} class="strip">{message}</p>).slice(0, 2)}
      <div class={props.stale ? "pane stale" : "pane"} aria-busy={props.stale}>
        <ProfiledGrid profile={table.profile} rows={rows} fresh={fresh} onStep={props.onStep} />
      </div>
    </>
  );
}
