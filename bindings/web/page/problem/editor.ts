// The editor of the user's problem. Its text lives in the store, which also undoes its changes.
import { standardKeymap } from "@codemirror/commands";
import { Annotation, StateEffect, StateField, type ChangeSpec } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { Question } from "../question.js";
import { store } from "../store/index.js";

export interface Mark {
  line: number;
  tone: "bad" | "warm";
}

const fromStore = Annotation.define<true>();
const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((it) => it.is(setMarks))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The text of the store that the editor shows. */
let shown = "";
const marked = new Question();

const view = new EditorView({
  extensions: [
    lineNumbers(),
    keymap.of(standardKeymap),
    marks,
    EditorView.contentAttributes.of({ "aria-label": "Problem" }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((it) => it.annotation(fromStore))) return;
      shown = state.doc.toString();
      const isTyped = transactions.every(
        (it) => it.isUserEvent("input.type") || it.isUserEvent("delete"),
      );
      store.problem.set({ text: shown }, isTyped ? "typing" : undefined);
    }),
  ],
});

/** Replaces only what differs, so that the cursor and the view stay where they are. */
function difference(old: string, text: string): ChangeSpec {
  const most = Math.min(old.length, text.length);
  let [from, after] = [0, 0];
  while (from < most && old[from] === text[from]) from += 1;
  while (from + after < most && old.at(-1 - after) === text.at(-1 - after)) after += 1;
  return { from, to: old.length - after, insert: text.slice(from, text.length - after) };
}

export function editor(lines: Mark[]): HTMLElement {
  const { text } = store.problem.value;
  const isNew = text !== shown;
  if (isNew) {
    shown = text;
    const changes = difference(view.state.doc.toString(), view.state.toText(text).toString());
    view.dispatch({ changes, annotations: fromStore.of(true) });
  }
  if (marked.isNew(text, JSON.stringify(lines))) {
    const { doc } = view.state;
    const ranges = lines.map(({ line, tone }) =>
      Decoration.line({ class: `mark ${tone}` }).range(doc.line(Math.min(line, doc.lines)).from),
    );
    view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }
  return view.dom;
}

export function goToLine(line: number): void {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(line, doc.lines));
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: { anchor: to, head: from }, effects });
  view.focus();
}
