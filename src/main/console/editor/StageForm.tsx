import type { Kinds } from "../api.ts";
import { IconButton } from "../parts/Icon.tsx";
import { gloss, t } from "../words.ts";
import { Fields, KindFields } from "./Fields.tsx";
import type { Stage } from "./outline.ts";
import { asMapping, type Value, withEntry } from "./value.ts";

const NOUNS = { source: "Source", step: "Step", target: "Target", task: "Task" } as const;

export function StageForm(props: {
  stage: Stage;
  kinds: Kinds;
  onChange: (value: Value) => void;
  onMove: (by: -1 | 1) => void;
  onRemove: () => void;
}) {
  const { stage, kinds, onChange } = props;
  const { kind, value } = stage;
  const form = kinds[stage.noun].find(({ name }) => name === kind);
  const change = (next: Value | undefined) => onChange(asMapping(next));
  const beside = kinds.beside.filter(({ name }) =>
    stage.noun !== "task" && (stage.noun !== "source" || name === "name") &&
    !(form?.flat && form.fields.some((field) => field.name === name))
  );
  return (
    <>
      <header class="bar">
        <h2>{gloss(kind) ?? kind}</h2>
        <span class="tag">{t(NOUNS[stage.noun])}</span>
        {stage.noun !== "source" && (
          <span class="actions push">
            <IconButton
              icon="left"
              label={t("Move earlier")}
              disabled={stage.at.index === 0}
              onClick={() => props.onMove(-1)}
            />
            <IconButton
              icon="right"
              label={t("Move later")}
              disabled={stage.at.index === stage.siblings - 1}
              onClick={() => props.onMove(1)}
            />
            <IconButton icon="trash" label={t("Remove {name}", { name: kind })} onClick={props.onRemove} />
          </span>
        )}
      </header>
      <div class="scroll">
        <p class="muted">{gloss(`${kind}:${stage.noun}`) ?? form?.summary.replaceAll("`", "")}</p>
        {stage.noun === "source" || stage.noun === "target"
          ? <KindFields label={kind} forms={kinds[stage.noun]} value={value} onChange={change} />
          : form &&
            (form.flat ? <Fields label={kind} fields={form.fields} open={3} value={value} onChange={change} /> : (
              <Fields
                label={kind}
                fields={form.fields}
                open={3}
                value={value.get(kind)}
                onChange={(body) => onChange(withEntry(value, kind, body ?? new Map()))}
              />
            ))}
        <Fields label={kind} fields={beside} open={0} value={value} onChange={change} />
      </div>
    </>
  );
}
