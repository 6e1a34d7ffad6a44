import type { Kinds } from "../api.ts";
import { t } from "../words.ts";
import { patch } from "./edits.ts";
import { Fields } from "./Fields.tsx";
import type { Outline } from "./outline.ts";
import { asMapping, render, withEntry } from "./value.ts";

/** What a route or job has besides its stages. A watch may be written as one word, and is shown as an option. */
export function Settings(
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
