/** Forms, made from the declarations of options. Undefined stands for an option that is not written. */
import { type ComponentChild, type ContextType, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Field, Form, Input } from "../api.ts";
import { Icon, IconButton } from "../parts/Icon.tsx";
import { gloss, t } from "../words.ts";
import { Choice, Picker, Text } from "./inputs.tsx";
import { asList, asMapping, type Mapping, read, render, type Value, withEntry, withKeyRenamed } from "./value.ts";

/** What the pickers offer at the stage that is being edited. */
export const Offers = createContext({
  columns: [] as string[],
  /** Those of the further source of a lookup or a join. */
  theirColumns: [] as string[],
  files: [] as string[],
  streams: [] as string[],
  connections: [] as string[],
  sources: [] as Form[],
});

interface Editing {
  label: string;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** Options that are written in another mapping than the record's own, but share its form. */
export interface Beside {
  fields: Field[];
  value: Mapping;
  onChange: (value: Mapping) => void;
}

/** The options of one record. Those that few routes need are folded away, unless they are written. */
export function Fields(props: Editing & { fields: Field[]; open: number; beside?: Beside }) {
  const { fields, value, beside, onChange } = props;
  const whole = fields.find((field) => field.whole)?.name;
  const shorthand = fields.find((field) => field.shorthand)?.name;
  const bare = value !== undefined && value !== null && !(value instanceof Map);
  const only = whole ?? (bare ? shorthand : undefined);
  const options = only ? withEntry(new Map(), only, value ?? undefined) : asMapping(value);
  const [written] = useState(() => [...options.keys(), ...beside?.value.keys() ?? []]);
  if (bare && !only && typeof value !== "string") return <YamlInput {...props} />;

  function set(name: string, option: Value | undefined) {
    const next = withEntry(options, name, option);
    const alone = next.size === 1 && shorthand ? next.get(shorthand) : undefined;
    const staysBare = alone !== undefined && !(alone instanceof Map) && asMapping(value).size === 0;
    onChange(whole ? option : next.size === 0 ? undefined : staysBare ? alone : next);
  }
  const input = (field: Field): ComponentChild =>
    beside?.fields.includes(field)
      ? (
        <Labelled
          key={`beside ${field.name}`}
          field={field}
          value={beside.value.get(field.name)}
          onChange={(option) => beside.onChange(withEntry(beside.value, field.name, option))}
        />
      )
      : (
        <Labelled
          key={field.name}
          field={field}
          value={options.get(field.name)}
          onChange={(option) => set(field.name, option)}
        />
      );
  const all = [...fields, ...beside?.fields ?? []];
  const shown = all.filter((field, index) =>
    field.required || index < Math.min(props.open, fields.length) || written.includes(field.name)
  );
  const folded = all.filter((field) => !shown.includes(field));
  return (
    <div class="fields">
      {shown.map(input)}
      {folded.length > 0 && (
        <details>
          <summary>
            {t("More options")}
            <span class="muted">{folded.map((field) => gloss(field.name) ?? field.name).join(", ")}</span>
          </summary>
          <div class="fields">{folded.map(input)}</div>
        </details>
      )}
    </div>
  );
}

function Labelled({ field, value, onChange }: Omit<Editing, "label"> & { field: Field }) {
  const wide = ["map", "pairs", "record", "source"].includes(field.input.type) || field.whole;
  const doc = field.doc.replaceAll("`", "");
  return (
    <div class={wide ? "option wide" : "option"} role="group" aria-label={field.name}>
      <span class="label" title={doc}>
        {gloss(field.name) ?? field.name}
        {field.required && <span class="warm" title={t("Required")}>*</span>}
      </span>
      <ValueInput label={field.name} input={field.input} fallback={field.fallback} value={value} onChange={onChange} />
      <small class="muted help">{doc}</small>
    </div>
  );
}

function ValueInput(props: Editing & { input: Input; fallback?: string | null }) {
  const { label, input, value, onChange } = props;
  const offers = useContext(Offers);
  const fallback = props.fallback?.replace(/^(\[\]|\{\})$/, "") ?? "";
  switch (input.type) {
    case "record":
      return (
        <div class="nested">
          <Fields {...props} fields={input.fields} open={2} />
        </div>
      );
    case "source":
      return (
        <div class="nested">
          <KindFields {...props} forms={offers.sources} />
        </div>
      );
    case "map":
      return value === undefined || value instanceof Map
        ? <Entries {...props} input={input} />
        : <YamlInput {...props} />;
    case "pairs":
      return <Pairs {...props} />;
    case "columns":
      return <ColumnChips {...props} choices={offers.columns} all />;
    case "list":
      if (input.item.type === "sortKey") {
        return <ColumnChips {...props} choices={offers.columns.flatMap((name) => [name, `${name} desc`])} />;
      }
      return input.item.type === "column" && label !== "into"
        ? <ColumnChips {...props} choices={offers.columns} />
        : <Items {...props} item={input.item} />;
  }
  if (input.type === "yaml" || (typeof value === "object" && value !== null)) return <YamlInput {...props} />;
  const text = value === null ? "null" : value ?? "";
  const change = (typed: string) => onChange(typed === "" ? undefined : typed === "null" ? null : typed);
  if (input.type === "choice") {
    return (
      <Choice
        label={label}
        value={text}
        choices={input.choices}
        unset={fallback ? t("Default: {value}", { value: fallback }) : "–"}
        onChange={change}
      />
    );
  }
  const expression = input.type === "expression";
  return (
    <Text
      label={label}
      value={text}
      placeholder={fallback}
      code={expression}
      inserts={expression}
      choices={choicesFor(input, offers)}
      onChange={change}
    />
  );
}

function choicesFor({ type }: Input, offers: ContextType<typeof Offers>): string[] {
  const { columns, theirColumns, files, streams, connections } = offers;
  const byType: Partial<Record<Input["type"], string[]>> = {
    column: columns,
    expression: columns,
    theirColumn: theirColumns,
    file: files,
    stream: streams,
    connection: connections,
  };
  return byType[type] ?? [];
}

/** Columns that each go with another name. Where all go with their own, they are written as a list. */
function Pairs({ label, value, onChange }: Editing) {
  const pairs = new Map(
    asList(value).flatMap((item): [string, Value][] =>
      typeof item === "string" ? [[item, item]] : [...asMapping(item)]
    ),
  );
  const input: Input = label === "take"
    ? { type: "map", key: { type: "theirColumn" }, item: { type: "text" } }
    : { type: "map", key: { type: "column" }, item: { type: "theirColumn" } };
  function change(next: Value | undefined) {
    const filled = [...asMapping(next)].map((
      [name, other],
    ): [string, Value] => [name, pairs.has(name) ? other : other || name]);
    const alike = filled.every(([name, other]) => name === other);
    onChange(next && (alike ? filled.map(([name]) => name) : new Map(filled)));
  }
  return <Entries label={label} input={input} value={pairs} onChange={change} />;
}

/** For what no form can show. */
function YamlInput({ label, value, onChange }: Editing) {
  return (
    <Text
      label={label}
      value={value === undefined ? "" : render(value, false)}
      code
      lazy
      onChange={(text) => onChange(text.trim() === "" ? undefined : read(text))}
    />
  );
}

function ColumnChips({ label, value, choices, all, onChange }: Editing & { choices: string[]; all?: boolean }) {
  const everyColumn = all && value === "all";
  const chosen = everyColumn ? [] : asList(value);
  const change = (names: Value[]) => onChange(names.length > 0 ? names : all ? "all" : undefined);
  return (
    <div class="chips">
      {everyColumn && <span class="muted">{t("All columns")}</span>}
      {chosen.map((item, index) => {
        const name = typeof item === "string" ? item : render(item);
        return (
          <button
            type="button"
            key={name}
            class="chip"
            aria-label={t("Remove {name}", { name })}
            onClick={() => change(chosen.toSpliced(index, 1))}
          >
            {name}
            <Icon name="close" />
          </button>
        );
      })}
      <Picker
        label={t("Pick for {name}", { name: label })}
        prompt={t("Add a column")}
        choices={choices.filter((name) => !chosen.includes(name))}
        onPick={(name) => change([...chosen, name])}
      />
    </div>
  );
}

/** The last row is empty, and typing in it adds an item. */
function Items({ label, item, value, onChange }: Editing & { item: Input }) {
  const items = asList(value);
  const change = (next: Value[]) => onChange(next.length > 0 ? next : undefined);
  return (
    <div class="entries">
      {[...items, undefined].map((entry, index) => (
        <div class="entry" key={index}>
          <ValueInput
            label={`${label} ${index + 1}`}
            input={item}
            fallback={entry === undefined ? t("Add") : undefined}
            value={entry}
            onChange={(next) =>
              change(
                next === undefined && index === items.length - 1
                  ? items.slice(0, -1)
                  : items.toSpliced(index, 1, next ?? null),
              )}
          />
          <IconButton
            icon="close"
            label={t("Remove {name}", { name: `${label} ${index + 1}` })}
            disabled={entry === undefined}
            onClick={() => change(items.toSpliced(index, 1))}
          />
        </div>
      ))}
    </div>
  );
}

function Entries({ label, input, value, onChange }: Editing & { input: Input & { type: "map" } }) {
  const entries = asMapping(value);
  const choices = choicesFor(input.key, useContext(Offers)).filter((name) => !entries.has(name));
  const change = (next: Mapping) => onChange(next.size > 0 ? next : undefined);
  const stacked = input.item.type === "record";
  function rename(old: string | undefined, key: string) {
    if (key !== "" && !entries.has(key)) {
      change(old === undefined ? withEntry(entries, key, "") : withKeyRenamed(entries, old, key));
    }
  }
  return (
    <div class="entries">
      {[...entries.keys(), undefined].map((key, index) => (
        <div class={stacked ? "entry stacked" : "entry"} key={index}>
          <Text
            label={`${label} ${index + 1}`}
            value={key ?? ""}
            placeholder={t(["column", "theirColumn"].includes(input.key.type) ? "Add a column" : "Add")}
            lazy
            choices={choices}
            onChange={(name) => rename(key, name)}
          />
          {key !== undefined && (
            <>
              <ValueInput
                label={key}
                input={input.item}
                value={entries.get(key) === "" ? undefined : entries.get(key)}
                onChange={(next) => change(withEntry(entries, key, next ?? ""))}
              />
              <IconButton
                icon="close"
                label={t("Remove {name}", { name: key })}
                onClick={() => change(withEntry(entries, key, undefined))}
              />
            </>
          )}
        </div>
      ))}
    </div>
  );
}

const withFilePicker = ({ name, readsFiles, fields }: Form): Field[] =>
  fields.map((field) => readsFiles && field.name === name ? { ...field, input: { type: "file" } } : field);

/** A source or a target: its kind is its first option, and may be changed for another. */
export function KindFields({ label, forms, beside, value, onChange }: Editing & { forms: Form[]; beside?: Beside }) {
  const options = asMapping(value);
  const form = [...options.keys()].map((key) => forms.find(({ name }) => name === key)).find(Boolean);
  function switchTo(kind: string) {
    const kept = forms.find(({ name }) => name === kind)?.fields.map(({ name }) => name) ?? [];
    const renamed = form ? withKeyRenamed(options, form.name, kind) : new Map([[kind, ""]]);
    onChange(new Map([...renamed].filter(([key]) => [...kept, "name", "on-error"].includes(key))));
  }
  const keepingKind = (next: Value | undefined) =>
    onChange(form && !asMapping(next).has(form.name) ? new Map([[form.name, ""], ...asMapping(next)]) : next);
  return (
    <div class="fields">
      <div class="option">
        <span class="label">{t("Kind")}</span>
        <Choice
          label={t("Kind")}
          value={form?.name ?? ""}
          choices={forms.map(({ name }) => name)}
          unset={form ? undefined : "–"}
          onChange={switchTo}
        />
      </div>
      {form && (
        <Fields
          key={form.name}
          label={label}
          fields={withFilePicker(form)}
          open={2}
          beside={beside}
          value={options}
          onChange={keepingKind}
        />
      )}
    </div>
  );
}
