// An exercise's answer box. The right answer and its tolerance were computed by the build.

/** Whether a number or a text is the answer that an element's data attributes hold. */
function isRightAnswer(given, { answer, tolerance }) {
  if (tolerance === undefined) return String(given).trim().toLowerCase() === answer.toLowerCase();
  const rounding = Math.abs(answer) * 1e-11;  // 0.475 is within 0.005 of 0.48, but not as floats
  return typeof given === "number" && Math.abs(given - answer) <= Number(tolerance) + rounding;
}

customElements.define("book-answer", class extends HTMLElement {
  connectedCallback() {
    const form = this.querySelector("form");
    const status = this.querySelector("[role=status]");
    const say = (verdict, text) => {
      status.dataset.verdict = verdict;
      status.textContent = text;
    };
    form.addEventListener("input", () => say("", ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      say(...this.judge(new FormData(form).get("answer")?.trim()));
    });
  }

  judge(typed) {
    if (!typed) return ["", this.querySelector("fieldset") ? "Choose one first." : "Type an answer first."];
    const readings = "tolerance" in this.dataset ? readNumber(typed) : [typed];
    if (!readings.length) return ["", "Write one number, such as 0.25 or 1/4."];
    const right = readings.find((reading) => isRightAnswer(reading, this.dataset));
    if (right === undefined) return ["wrong", "✗ Not yet. Try again, or open the hint."];
    // Of two readings, say which was meant: 1,229 may be 1229 or 1.229.
    return ["right", readings.length > 1 ? `✓ Right, read as ${Number(right.toPrecision(10))}.` : "✓ Right."];
  }
});
