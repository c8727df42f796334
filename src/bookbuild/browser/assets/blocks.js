// Run, Stop, Edit and Reset under each block that Python in the page can run.

import { make } from "./elements.js";
import { makeEditor } from "./editor.js";
import { offerFilePicker } from "./file-picker.js";
import { run, stop } from "./python.js";

class Block {
  constructor(element) {
    this.element = element;
    this.listing = element.querySelector(".highlight:not(.output *)");
    this.output = element.querySelector(".output");
    this.shownCode = this.listing.querySelector("code");
    this.bookCode = this.shownCode.textContent.trimEnd();
    this.bookOutput = [...this.output.childNodes];
    this.caption = this.output.querySelector("figcaption");
    this.editor = null;
    this.running = false;

    const button = (textContent, onclick) => make("button", { className: "button", textContent, onclick });
    this.runButton = button("Run", () => (this.running ? stop() : this.run()));
    this.editButton = button("Edit", () => this.edit().focus());
    this.resetButton = button("Reset", () => this.reset());
    this.progress = make("progress", { hidden: true, ariaLabel: "Loading Python" });
    this.status = make("span", { role: "status" });
    this.controls = make("div", { className: "controls" });
    this.controls.append(this.runButton, this.editButton, this.resetButton, this.progress, this.status);
    this.listing.after(this.controls);
  }

  get code() {
    return this.editor?.value ?? this.bookCode;
  }

  say(text, verdict = "") {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.status.dataset.verdict = verdict;
  }

  /** Put an editor in the listing's place, if it is not there yet, and give it this code. */
  edit(code = this.code) {
    if (!this.editor) {
      this.editor = makeEditor(() => this.running || this.run());
      // Material's copy button prefers this attribute to the text of the listing.
      this.editor.addEventListener("input", () => (this.shownCode.dataset.copy = this.code));
      this.shownCode.after(this.editor);
    }
    this.editor.value = code;
    this.editor.dispatchEvent(new Event("input"));
    return this.editor;
  }

  async reset() {
    if (this.running) stop();
    await this.finished;
    this.editor?.remove();
    this.editor = null;
    delete this.shownCode.dataset.copy;
    this.output.replaceChildren(...this.bookOutput);
    this.say("");
  }

  async run() {
    const code = this.code;
    this.running = true;
    this.runButton.textContent = "Stop";
    this.say("Running…");
    this.finished = run(code, this.element.dataset.starter ?? "", ({ progress }) => {
      this.progress.hidden = progress === undefined;
      this.progress.value = progress ?? 0;
      this.say(this.progress.hidden ? "Running…" : "Loading Python…");
    });
    const { result, failure } = await this.finished;
    this.running = false;
    this.runButton.textContent = "Run";
    this.progress.hidden = true;
    if (result) this.show(result, code);
    else if (failure) this.say(`Python could not go on (${failure}). Press Run to try again.`, "wrong");
    else this.say("Stopped.");
  }

  show({ html, failed, value }, code) {
    this.output.innerHTML = html;  // made by capture.py, which escapes all text
    if (this.caption && code === this.bookCode) {
      const figure = this.caption.parentElement.cloneNode();
      figure.append(this.caption.cloneNode(true), ...this.output.childNodes);
      this.output.append(figure);
    }
    for (const region of this.output.querySelectorAll(".table-scroll")) region.role = "group";
    dispatchEvent(new Event("output"));

    const { starter } = this.element.dataset;
    if (failed) this.say("The program ended with an error.");
    else if (!starter) this.say(html ? "Ran in your browser." : "Ran, and printed nothing.");
    else if (value === null) this.say(`Give ${starter} a single value, then run again.`);
    else if (isRightAnswer(value, this.element.dataset)) this.say("✓ Right.", "right");
    else this.say(`✗ Not yet: ${starter} is ${value}.`, "wrong");
  }
}

const blocks = [...document.querySelectorAll(".block[data-runnable]")].map((it) => new Block(it));
offerFilePicker(blocks);
