// Run, Stop, Edit and Reset under each block that Python in the page can run.
// A step, whose function the reader writes, is always open for editing, and has Check for Run.

import { make } from "./elements.js";
import { makeEditor } from "./editor.js";
import { offerFilePicker } from "./file-picker.js";
import { partsOf } from "./parts.js";
import { restart, run, stop } from "./python.js";

const MOST_LINES = 40;  // a longer output scrolls

class Block {
  constructor(element) {
    this.element = element;
    const { listing, code, ...around } = partsOf(element);
    this.around = around;
    this.bookCode = code;
    this.shownCode = listing.querySelector("code");
    this.output = element.querySelector(".output");
    this.bookOutput = [...this.output.childNodes];
    this.caption = this.output.querySelector("figcaption");
    this.verb = around.check ? "Check" : "Run";
    this.editor = null;
    this.running = false;
    this.outputIsFor = code;
    this.beforeReset = null;
    this.hasRunEdits = false;

    const button = (textContent, onclick) => make("button", { className: "button", textContent, onclick });
    this.runButton = button(this.verb, ({ detail: clicks }) => clicks < 2 && (this.running ? stop() : this.run()));
    this.editButton = button("Edit", () => this.edit().focus());
    this.resetButton = button("Reset", () => (this.beforeReset === null ? this.reset() : this.undoReset()));
    this.progress = make("progress", { hidden: true, ariaLabel: "Loading Python" });
    this.status = make("span", { role: "status" });
    const buttons = [this.runButton, ...(around.check ? [] : [this.editButton]), this.resetButton];
    listing.after(make("div", { className: "controls" }, ...buttons, this.progress, this.status));
    if (around.check) this.edit();
    element.addEventListener("book-restore", ({ detail }) => this.restore(detail));
  }

  get code() {
    return this.editor?.value ?? this.bookCode;
  }

  say(text, verdict = "") {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.dataset.verdict = verdict;
  }

  /** Tell whoever keeps the reader's work. */
  report(right = false) {
    const detail = { id: this.element.dataset.id, value: this.code === this.bookCode ? "" : this.code, right };
    this.element.dispatchEvent(new CustomEvent("book-work", { bubbles: true, detail }));
  }

  restore({ value }) {
    this.showBook();
    if (value) this.edit(value);
  }

  /** Put an editor in the listing's place, if it is not there yet, and give it this code. */
  edit(code = this.code) {
    if (!this.editor) {
      this.editor = makeEditor(() => this.running || this.run());
      this.editor.addEventListener("input", ({ isTrusted: isTyped }) => {
        this.noteChange();
        if (isTyped) this.report();
      });
      this.shownCode.after(this.editor);
    }
    this.editor.value = code;
    this.editor.dispatchEvent(new Event("input"));
    return this.editor;
  }

  noteChange() {
    // Material's copy button prefers this attribute to the text of the listing.
    this.shownCode.dataset.copy = [this.around.given, this.code, this.around.check].filter(Boolean).join("\n\n");
    if (this.code !== this.bookCode) this.offerUndo(null);
    const isStale = this.code !== this.outputIsFor;
    this.output.classList.toggle("stale", isStale);
    if (!this.running) this.say(isStale && this.output.hasChildNodes() ? `The output is out of date. Press ${this.verb}.` : "");
  }

  offerUndo(code) {
    this.beforeReset = code;
    this.resetButton.textContent = code === null ? "Reset" : "Undo reset";
  }

  showBook() {
    this.editor?.remove();
    this.editor = null;
    this.output.replaceChildren(...this.bookOutput);
    this.outputIsFor = this.bookCode;
    if (this.around.check) this.edit();
    this.noteChange();
  }

  async reset() {
    const code = this.code;
    if (this.running) stop();
    await this.finished;
    if (this.hasRunEdits) restart();  // the reader's code may have changed a module
    this.hasRunEdits = false;
    this.showBook();
    this.offerUndo(code === this.bookCode ? null : code);
    this.report();
  }

  undoReset() {
    this.edit(this.beforeReset);
    this.report();
  }

  async run() {
    const code = this.code;
    const soFar = [];
    this.running = true;
    this.hasRunEdits ||= code !== this.bookCode;
    this.runButton.textContent = "Stop";
    this.say("Running…");
    this.finished = run({ code, ...this.around }, ({ progress, printed }) => {
      if (printed) return soFar.push(printed);
      this.progress.hidden = progress === undefined;
      this.progress.value = progress ?? 0;
      this.say(this.progress.hidden ? "Running…" : "Loading Python…");
    });
    const { result, failure } = await this.finished;
    this.running = false;
    this.runButton.textContent = this.verb;
    this.progress.hidden = true;
    if (result) this.show(result, code);
    else if (failure) this.say(`Python could not go on (${failure}). Press ${this.verb} to try again.`, "wrong");
    else this.showStopped(soFar.join(""), code);
  }

  showStopped(printed, code) {
    this.output.replaceChildren(...(printed ? [make("pre", { className: "printed" }, printed)] : []));
    this.noteOutput(code);
    this.say("Stopped.");
  }

  noteOutput(code) {
    for (const text of this.output.querySelectorAll(".printed")) {
      if (text.textContent.split("\n").length <= MOST_LINES) continue;
      text.classList.add("long");
      text.tabIndex = 0;
    }
    dispatchEvent(new Event("output"));
    this.outputIsFor = code;
    this.noteChange();
  }

  show(result, code) {
    this.output.innerHTML = result.html;  // made by capture.py, which escapes all text
    if (this.caption && code === this.bookCode) {
      const figure = this.caption.parentElement.cloneNode();
      figure.append(this.caption.cloneNode(true), ...this.output.childNodes);
      this.output.append(figure);
    }
    for (const region of this.output.querySelectorAll(".table-scroll")) region.role = "group";
    this.noteOutput(code);
    if (code !== this.code) return;  // it was edited while it ran
    const [text, verdict] = this.verdict(result);
    this.say(text, verdict);
    if (verdict) this.report(verdict === "right");
  }

  verdict({ html, failed, right }) {
    if (failed) return ["The program ended with an error."];
    if (this.around.check) return right ? ["✓ Right.", "right"] : ["✗ Not yet.", "wrong"];
    return [html ? "Ran in your browser." : "Ran, and printed nothing."];
  }
}

const blocks = [...document.querySelectorAll(".block[data-runnable]")].map((it) => new Block(it));
offerFilePicker(blocks);
