import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Remark } from "../api.ts";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "yaml-key" },
  { tag: tags.string, class: "yaml-quoted" },
  { tag: tags.comment, class: "yaml-comment" },
  { tag: [tags.separator, tags.punctuation, tags.squareBracket, tags.brace], class: "muted" },
]);

const markLines = StateEffect.define<DecorationSet>();

const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) => change.effects.find((effect) => effect.is(markLines))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The smallest change that makes one text into another, which leaves the cursor and the undo history in place. */
function difference(old: string, next: string) {
  let from = 0;
  let tail = 0;
  const most = Math.min(old.length, next.length);
  while (from < most && old[from] === next[from]) from++;
  while (tail < most - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

interface Props {
  text: string;
  readOnly: boolean;
  problems: Remark[];
  /** Where the selected stage is written. */
  span?: [number, number];
  onChange: (text: string) => void;
  onCursor: (offset: number) => void;
}

export function YamlPane(props: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    view.current = new EditorView({
      parent: host.current ?? undefined,
      doc: props.text,
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        yaml(),
        syntaxHighlighting(colours),
        markedLines,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "YAML" }),
        EditorState.readOnly.of(props.readOnly),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) latest.current.onChange(update.state.doc.toString());
          else if (update.transactions.some((change) => change.isUserEvent("select"))) {
            latest.current.onCursor(update.state.selection.main.head);
          }
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? "";
    if (shown !== props.text) view.current?.dispatch({ changes: difference(shown, props.text) });
  }, [props.text]);

  useEffect(() => {
    if (view.current) mark(view.current, props);
  }, [JSON.stringify([props.problems, props.span])]);

  return <div class="yaml" ref={host} />;
}

function mark(view: EditorView, { problems, span }: Props) {
  const { doc } = view.state;
  const diagnostics = problems.filter(({ line }) => line >= 1 && line <= doc.lines).map(
    ({ line, message }): Diagnostic => {
      const { from, to, text } = doc.line(line);
      return { from: from + text.length - text.trimStart().length, to, message, severity: "error" };
    },
  );
  const [first, last] = span?.map((offset) => doc.lineAt(Math.min(offset, doc.length)).number) ?? [];
  const marks = diagnostics.map(({ from }) => Decoration.line({ class: "yaml-faulty" }).range(doc.lineAt(from).from));
  for (let line = first ?? 1; line <= (last ?? 0); line++) {
    marks.push(Decoration.line({ class: "yaml-selected" }).range(doc.line(line).from));
  }
  const reveal = first && !view.hasFocus ? [EditorView.scrollIntoView(doc.line(first).from, { yMargin: 40 })] : [];
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: [markLines.of(Decoration.set(marks, true)), ...reveal],
  });
}
