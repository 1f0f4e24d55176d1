import { autocompletion, type CompletionContext, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { FunctionList, ProgramError } from "../../api/catalog.generated.ts";
import { STYLE_NONCE } from "../../shell/nonce.ts";
import { completeName } from "./completion.ts";
import styles from "./editor.module.css";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--info)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

/** Left to itself, Chromium replaces several lines with inline styles, which the policy refuses. */
const typeOverLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || to <= view.state.doc.lineAt(from).to) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
    return true;
  },
});

interface Props {
  code: string;
  onChange(code: string): void;
  /** Called on Ctrl-Enter. */
  onSubmit(): void;
  functions: FunctionList["functions"];
  /** Its line is marked. */
  failure: ProgramError | undefined;
}

export function Editor({ code, onChange, onSubmit, functions, failure }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const changed = useEffectEvent(onChange);
  const submitted = useEffectEvent(() => {
    onSubmit();
    return true;
  });
  const complete = useEffectEvent((context: CompletionContext) => completeName(functions, context));

  useEffect(() => {
    const made = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        EditorView.cspNonce.of(STYLE_NONCE),
        EditorView.contentAttributes.of({ "aria-label": "Program", tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(
          (update) => update.docChanged && changed(update.state.doc.toString()),
        ),
        keymap.of([{ key: "Mod-Enter", run: submitted }, ...defaultKeymap, ...historyKeymap]),
        typeOverLines,
        python(),
        syntaxHighlighting(COLOURS),
        autocompletion({ override: [complete], icons: false }),
        indentUnit.of("    "),
        indentOnInput(),
        closeBrackets(),
        lineNumbers(),
        history(),
      ],
    });
    setView(made);
    return () => made.destroy();
  }, []);

  useEffect(() => {
    if (!view || view.state.doc.toString() === code) return;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: code } });
  }, [view, code]);

  useEffect(() => {
    if (!view) return;
    const { doc } = view.state;
    const line = failure?.line ? doc.line(Math.min(failure.line, doc.lines)) : undefined;
    const marks =
      failure && line
        ? [{ from: line.from, to: line.to, severity: "error" as const, message: failure.message }]
        : [];
    view.dispatch(setDiagnostics(view.state, marks));
    if (line) view.dispatch({ effects: EditorView.scrollIntoView(line.from) });
  }, [view, failure]);

  return <div ref={parent} className={styles.editor} />;
}
