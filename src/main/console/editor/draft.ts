import { useState } from "preact/hooks";
import { get, type RouteText, save } from "../api.ts";
import { useWindowEvent } from "../hooks.ts";

/** Edits that are not saved outlast a visit to another page, with the version that they began from. */
const unsaved = new Map<string, { saved: RouteText; text: string }>();

addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

export interface Draft {
  text: string;
  dirty: boolean;
  edit: (text: string) => void;
  save: () => Promise<void>;
  /** Gives up the edits for what is on disk. */
  revert: () => Promise<void>;
}

export function useDraft(loaded: RouteText, onSaveKey: () => void): Draft {
  const [state, setState] = useState(unsaved.get(loaded.path) ?? { saved: loaded, text: loaded.text });
  const dirty = state.text !== state.saved.text;
  if (dirty) unsaved.set(loaded.path, state);
  else unsaved.delete(loaded.path);
  useWindowEvent("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onSaveKey();
  });
  return {
    text: state.text,
    dirty,
    edit: (text) => setState(({ saved }) => ({ saved, text })),
    async save() {
      if (!dirty) return;
      const saved = await save({ ...state.saved, text: state.text });
      setState(({ text }) => ({ saved, text: text === state.text ? saved.text : text }));
    },
    async revert() {
      const saved = await get<RouteText>("route", { path: loaded.path });
      setState({ saved, text: saved.text });
    },
  };
}
