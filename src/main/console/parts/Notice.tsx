import type { ComponentChildren } from "preact";
import type { Status } from "../api.ts";
import { t } from "../words.ts";
import { Icon } from "./Icon.tsx";

/** What went wrong, if anything did. */
export function Notice(props: { text?: string | null; banner?: boolean; children?: ComponentChildren }) {
  return props.text
    ? (
      <div class={props.banner ? "notice banner" : "notice"} role="alert">
        <Icon name="alert" />
        <p>{props.text}</p>
        {props.children}
      </div>
    )
    : null;
}

const STATUSES = { done: "Done", skipped: "Skipped", failed: "Failed", running: "Running" } as const;

export function StatusBadge({ status }: { status: Status }) {
  return <span class={`badge ${status}`}>{t(STATUSES[status])}</span>;
}
