// An exercise's answer box. The right answer and its tolerance were computed by the build.

/** Whether a number or a text is the answer that an element's data attributes hold. */
function isRightAnswer(given, { answer, tolerance }) {
  if (tolerance === undefined) return String(given).trim().toLowerCase() === answer.toLowerCase();
  const rounding = Math.abs(answer) * 1e-11;  // 0.475 is within 0.005 of 0.48, but not as floats
  return typeof given === "number" && Math.abs(given - answer) <= Number(tolerance) + rounding;
}

/** The number in an answer such as "2600 dollars". Where a percentage is asked for, 45% is 45. */
function readAnswer(typed, inPercent) {
  const UNIT = /(?<=[\d.)%])(\s+[\p{L}/²³.]+)+$/u;
  const CHANGES_THE_NUMBER = /\b(k|hundred|thousand|[mb]illion|half|halves|third|quarter|fifth|tenth|hundredth|or|not)s?\b/i;
  const text = typed.replace(/\s*per ?cent\b/i, "%");
  if (CHANGES_THE_NUMBER.test(text.match(UNIT)?.[0] ?? "")) return null;
  const number = text.replace(UNIT, "");
  return readNumber(inPercent ? number.replace(/%$/, "") : number);
}

customElements.define("book-answer", class extends HTMLElement {
  connectedCallback() {
    const form = this.querySelector("form");
    this.entry = form.elements.answer;  // a text field, or a list of radio buttons
    form.addEventListener("input", () => this.report("", ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.report(...this.judge());
    });
    this.addEventListener("book-restore", ({ detail }) => this.restore(detail));
  }

  say(verdict, text) {
    const status = this.querySelector("[role=status]");
    status.dataset.verdict = verdict;
    status.textContent = text;
  }

  report(verdict, text) {
    this.say(verdict, text);
    const detail = { id: this.dataset.id, value: this.entry.value, right: verdict === "right" };
    this.dispatchEvent(new CustomEvent("book-work", { bubbles: true, detail }));
  }

  /** A kept tick may be for an earlier entry, so the entry is judged again. */
  restore({ value, right }) {
    this.querySelector("form").reset();
    this.entry.value = value ?? "";
    const [verdict, text] = this.judge();
    if (right && verdict === "right") this.say(verdict, text);
    else this.say("", "");
  }

  judge() {
    const typed = this.entry.value.trim();
    if (!typed) return ["", this.querySelector("fieldset") ? "Choose one first." : "Type an answer first."];
    const isNumber = "tolerance" in this.dataset;
    const given = isNumber ? readAnswer(typed, "percent" in this.dataset) : typed;
    if (given === null) return ["", "Write one number, such as 0.25 or 1/4."];
    if (isRightAnswer(given, this.dataset)) return ["right", "✓ Right."];

    const { answer, tolerance } = this.dataset;
    const reading = isNumber && given !== Number(typed) ? ` That reads as ${Number(given.toPrecision(10))}.` : "";
    // Within a few units of the last decimal, and not so far off that "close" would mislead.
    const isClose = "rounded" in this.dataset && Math.abs(given - answer) <= Math.min(10 * tolerance, Math.abs(answer) / 20);
    const advice = isClose ? "It is close: check the last digit, and round only at the end." : "Try again, or open the hint.";
    return ["wrong", `✗ Not yet.${reading} ${advice}`];
  }
});
