// A plain text area for Python. Tab keeps its usual job, so the keyboard is never trapped in it.

import { make } from "./elements.js";

export function makeEditor(run) {
  const editor = make("textarea", {
    className: "editor",
    ariaLabel: "Python code. Control and Enter runs it.",
    wrap: "off",
    spellcheck: false,  // also stops a phone from curling the quotes
    autocapitalize: "off",
  });
  editor.setAttribute("autocorrect", "off");

  editor.addEventListener("input", () => {
    const numbers = editor.value.split("\n").map((_, position) => position + 1);
    editor.rows = numbers.length;
    editor.parentElement.dataset.lines = numbers.join("\n");  // the style sheet shows them
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return run();
    const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`);  // unlike setRangeText, it can be undone
  });
  return editor;
}
