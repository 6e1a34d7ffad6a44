import { downloadAddress, type Run } from "../api.ts";
import { link } from "../hooks.ts";
import { duration, fileName, t } from "../words.ts";
import { Icon } from "./Icon.tsx";
import { Notice, StatusBadge } from "./Notice.tsx";

export const rowsIn = (run: Run) => run.steps[0]?.in ?? 0;

export const rowsOut = (run: Run) => run.steps.at(-1)?.out ?? 0;

export const rowsRejected = (run: Run) => run.steps.reduce((sum, step) => sum + step.rejected, 0);

export function Downloads({ run }: { run: Run }) {
  return (
    <div class="actions wrap">
      {run.published.filter((path) => path !== run.rejects).map((path, index) => (
        <a
          key={path}
          class={index === 0 ? "button primary" : "button"}
          href={downloadAddress(run, path)}
          title={path}
          download
        >
          <Icon name="download" />
          {fileName(path)}
        </a>
      ))}
    </div>
  );
}

/** How a run that was just asked for has ended. */
export function Outcome({ run }: { run: Run }) {
  return (
    <div class="outcome" role="status">
      <p>
        <StatusBadge status={run.status} />
        {run.status === "done" && run.steps.length > 0 && t("{in} in, {out} out, {rejected} rejected, in {time}", {
          in: rowsIn(run),
          out: rowsOut(run),
          rejected: rowsRejected(run),
          time: duration(run.millis),
        })}
        {run.status === "skipped" ? run.messages.join(" ") : <a href={link("run", { id: run.id })}>{t("Details")}</a>}
      </p>
      <Notice text={run.error} />
      <Downloads run={run} />
    </div>
  );
}
