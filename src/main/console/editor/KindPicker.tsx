import { useState } from "preact/hooks";
import type { Form, Noun } from "../api.ts";
import { Dialog } from "../parts/Dialog.tsx";
import { gloss, t, titleOf } from "../words.ts";
import { render } from "./value.ts";

const ENDINGS: Record<string, string> = { "excel": "xlsx", "fixed": "txt", "bindy": "txt", "sql-file": "sql" };

/** The YAML that a new stage begins as. A target is given a place, so that it works at once. */
export function beginningOf(form: Form, noun: Noun, route: string): string {
  if (noun !== "target") return `${form.name}: {}`;
  const place = form.name === "table"
    ? route.replaceAll("-", "_")
    : form.name === "camel"
    ? ""
    : `data-out/${route}.${ENDINGS[form.name] ?? form.name}`;
  return render(new Map([[form.name, place]]));
}

export function KindPicker(
  props: { title: string; noun: Noun; forms: Form[]; onPick: (form: Form) => void; onClose: () => void },
) {
  const [search, setSearch] = useState("");
  const summary = (form: Form) => gloss(`${form.name}:${props.noun}`) ?? form.summary.replaceAll("`", "");
  const has = (text: string) => text.toLowerCase().includes(search.trim().toLowerCase());
  const named = props.forms.filter((form) => has(`${form.name} ${titleOf(form.name, props.noun) ?? ""}`));
  const found = [...named, ...props.forms.filter((form) => !named.includes(form) && has(summary(form)))];
  function pickFirst(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing || !found[0]) return;
    event.preventDefault();
    props.onPick(found[0]);
  }
  return (
    <Dialog title={props.title} wide onClose={props.onClose}>
      <input
        type="search"
        autofocus
        placeholder={t("Search")}
        aria-label={t("Search")}
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={pickFirst}
      />
      <div class="choices tiles">
        {found.map((form) => (
          <button
            type="button"
            key={form.name}
            title={form.example}
            onClick={() => props.onPick(form)}
          >
            <strong>
              {titleOf(form.name, props.noun)}{" "}
              <span class={titleOf(form.name, props.noun) && "muted"}>{form.name}</span>
            </strong>
            <small class="muted">{summary(form)}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
