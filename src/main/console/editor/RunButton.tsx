import { useState } from "preact/hooks";
import { launch, post, type RouteEntry, type Run } from "../api.ts";
import { useAction } from "../hooks.ts";
import { Icon, IconButton } from "../parts/Icon.tsx";
import { Notice } from "../parts/Notice.tsx";
import { Outcome } from "../parts/Outcome.tsx";
import { Progress } from "../parts/Progress.tsx";
import { t } from "../words.ts";

/** Saves and runs the route that is being edited, and shows how that went in a corner of the page. */
export function RunButton(
  props: {
    route: RouteEntry;
    parameters: Record<string, string>;
    dirty: boolean;
    save: () => Promise<void>;
    refresh: () => void;
  },
) {
  const { path, running, trigger, paused } = props.route;
  const [run, setRun] = useState<Run>();
  const [open, setOpen] = useState(false);
  const action = useAction();
  const start = () =>
    action.attempt(async () => {
      setRun(undefined);
      setOpen(true);
      await props.save();
      const ended = launch("runs", { route: path, parameters: props.parameters });
      props.refresh();
      setRun(await ended.finally(props.refresh));
    });
  return (
    <>
      {running && <Progress running={running} />}
      {running
        ? (
          <button type="button" onClick={() => post("cancel", { route: path })}>
            <Icon name="stop" />
            {t("Cancel")}
          </button>
        )
        : (
          <button
            type="button"
            class={props.dirty ? "" : "primary"}
            disabled={action.busy || (trigger.kind === "watch" && !paused)}
            onClick={start}
          >
            <Icon name="play" />
            {t(props.dirty ? "Save and run" : "Run")}
          </button>
        )}
      {open && (run || action.error) && (
        <div class="toast card">
          {run ? <Outcome run={run} /> : <Notice text={action.error} />}
          <IconButton icon="close" label={t("Close")} onClick={() => setOpen(false)} />
        </div>
      )}
    </>
  );
}
