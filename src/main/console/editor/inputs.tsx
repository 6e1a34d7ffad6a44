/** The plain inputs that forms are made of. */
import { useState } from "preact/hooks";
import { gloss, t } from "../words.ts";

interface TextProps {
  label: string;
  value: string;
  placeholder?: string;
  code?: boolean;
  /** Whether it reports only when it is left, for text that means nothing until it is whole. */
  lazy?: boolean;
  /** What may be picked from a list, in place of the text or, for `inserts`, at its end. */
  choices?: string[];
  inserts?: boolean;
  onChange: (text: string) => void;
}

export function Text({ label, value, placeholder, code, lazy, choices, inserts, onChange }: TextProps) {
  const [typed, setTyped] = useState<string>();
  const shared = {
    "aria-label": label,
    "class": code ? "code" : "",
    "value": typed ?? value,
    "spellcheck": false,
    placeholder,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTyped(currentTarget.value);
      if (!lazy) onChange(currentTarget.value);
    },
    onBlur: commit,
  };
  function commit() {
    if (lazy && typed !== undefined && typed !== value) onChange(typed);
    setTyped(undefined);
  }
  function pick(choice: string) {
    const quoted = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(choice) ? choice : `"${choice.replaceAll('"', '""')}"`;
    onChange(inserts ? `${value} ${quoted}`.trimStart() : choice);
  }
  return (
    <span class="combo">
      {value.includes("\n") ? <textarea {...shared} rows={Math.min(8, value.split("\n").length)} /> : (
        <input
          {...shared}
          autocomplete="off"
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && commit()}
        />
      )}
      {choices && choices.length > 0 && (
        <Picker label={t("Pick for {name}", { name: label })} choices={choices} onPick={pick} />
      )}
    </span>
  );
}

/** A list to pick from, which holds no value of its own. */
export function Picker(props: { label: string; prompt?: string; choices: string[]; onPick: (choice: string) => void }) {
  function pick(select: HTMLSelectElement) {
    const choice = props.choices[select.selectedIndex - 1];
    select.selectedIndex = 0;
    if (choice !== undefined) props.onPick(choice);
  }
  return (
    <select class="picker" aria-label={props.label} onChange={(event) => pick(event.currentTarget)}>
      <option value="" hidden>{props.prompt}</option>
      {props.choices.map((choice) => <option key={choice}>{choice}</option>)}
    </select>
  );
}

export function Choice(
  props: { label: string; value: string; choices: string[]; unset?: string; onChange: (choice: string) => void },
) {
  const choices = props.value === "" || props.choices.includes(props.value)
    ? props.choices
    : [props.value, ...props.choices];
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.unset !== undefined && <option value="">{props.unset}</option>}
      {choices.map((choice) => <option key={choice} value={choice}>{[choice, gloss(choice)].join(" ").trim()}</option>)}
    </select>
  );
}
