import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../words.ts";
import { IconButton } from "./Icon.tsx";

/** The browser's own modal dialog, which keeps the focus within it and closes on Escape. */
export function Dialog(props: { title: string; wide?: boolean; onClose: () => void; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={props.wide ? "wide" : ""}
      aria-label={props.title}
      onClose={props.onClose}
      onMouseDown={(event) => event.target === ref.current && props.onClose()}
    >
      <header>
        <h2>{props.title}</h2>
        <IconButton icon="close" label={t("Close")} onClick={props.onClose} />
      </header>
      <div class="body">{props.children}</div>
    </dialog>
  );
}
