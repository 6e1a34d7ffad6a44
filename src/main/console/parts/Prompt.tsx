import { t } from "../words.ts";
import { Dialog } from "./Dialog.tsx";
import { Notice } from "./Notice.tsx";

/** Asks for a few texts. Those that are left empty are left out. */
export function Prompt(props: {
  title: string;
  names: string[];
  answers?: Record<string, string>;
  hint: string;
  action: string;
  error?: string;
  onAnswer: (answers: Record<string, string>) => void;
  onClose: () => void;
}) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    props.onAnswer(
      Object.fromEntries([...form].filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)])),
    );
  }
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        {props.names.map((name, index) => (
          <label key={name} class="field">
            <span>{name}</span>
            <input
              name={name}
              defaultValue={props.answers?.[name]}
              placeholder={props.hint}
              autofocus={index === 0}
              autocomplete="off"
            />
          </label>
        ))}
        <Notice text={props.error} />
        <div class="actions end">
          <button type="button" onClick={props.onClose}>{t("Cancel")}</button>
          <button type="submit" class="primary">{props.action}</button>
        </div>
      </form>
    </Dialog>
  );
}
