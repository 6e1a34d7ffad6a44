import type { Kinds } from "../api.ts";
import { Icon, IconButton } from "../parts/Icon.tsx";
import { gloss, t, titleOf } from "../words.ts";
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
  /** The streams that start here and that no flow reads yet. */
  unread: string[];
  onFlow: (stream: string) => void;
}) {
  const { stage, kinds, onChange } = props;
  const { kind, value } = stage;
  const form = kinds[stage.noun].find(({ name }) => name === kind);
  const flat = stage.noun === "source" || stage.noun === "target";
  const fields = kinds.beside.filter(({ name }) =>
    stage.noun !== "task" && (stage.noun !== "source" || name === "name") &&
    !(flat && form?.fields.some((field) => field.name === name))
  );
  const beside = { fields, value, onChange };
  return (
    <>
      <header class="bar">
        <h2>{titleOf(kind, stage.noun) ?? kind}</h2>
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
        {flat && (
          <KindFields
            label={kind}
            forms={kinds[stage.noun]}
            beside={beside}
            value={value}
            onChange={(next) => onChange(asMapping(next))}
          />
        )}
        {!flat && form && (
          <Fields
            label={kind}
            fields={form.fields}
            open={3}
            beside={beside}
            value={value.get(kind)}
            onChange={(body) => onChange(withEntry(value, kind, body ?? new Map()))}
          />
        )}
        {props.unread.map((stream) => (
          <button type="button" key={stream} onClick={() => props.onFlow(stream)}>
            <Icon name="branch" />
            {t("Add a branch for {stream}", { stream })}
          </button>
        ))}
      </div>
    </>
  );
}
