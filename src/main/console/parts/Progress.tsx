import type { RouteEntry } from "../api.ts";
import { t } from "../words.ts";

export function Progress({ running }: { running: NonNullable<RouteEntry["running"]> }) {
  const known = running.expectedBytes > 0;
  return (
    <span class="progress">
      <span class={known ? "meter" : "meter unknown"} role="progressbar" aria-label={t("Running")}>
        <span style={known ? { width: `${running.readBytes / running.expectedBytes * 100}%` } : {}} />
      </span>
      <span class="muted">{running.rows > 0 ? t("{n} row(s)", { n: running.rows }) : t("Running")}</span>
    </span>
  );
}
