// A practice table: one of the draws that the build made, marked cell by cell.

customElements.define("book-practice", class extends HTMLElement {
  static SIGNS = { right: "✓", follows: "→", mistake: "✗", wrong: "✗", unreadable: "?", shown: "=" };

  connectedCallback() {
    if (this.draws) return;
    const data = this.querySelector("script");
    this.draws = JSON.parse(data.textContent);
    this.names = this.draws.map((draw) => this.nameOf(draw));

    this.sheet = make("div");
    this.comment = make("p", { role: "status" });
    this.tally = make("span", { className: "tally" });
    this.seed = make("code");
    const tools = make(
      "div",
      { onpointerdown: (event) => event.preventDefault() },  // the cell keeps the focus, and a phone its keys
      Object.assign(makeButton("+/−", () => this.flipSign(), "for-fingers"), { ariaLabel: "Plus or minus" }),
      makeButton("Next", () => this.next(), "for-fingers"),
      makeButton("Show cell", () => this.reveal()),
      this.tally,
    );
    this.panel = make("div", { className: "panel" }, this.comment, tools);
    const draws = [makeButton("New numbers", () => this.newNumbers()), makeButton("Start over", () => this.startOver())];
    const foot = make("div", { className: "foot" }, ...draws, make("p", {}, "In Python: ", this.seed));
    this.replaceChildren(make("div", {}, this.sheet, this.panel), foot, data);

    this.sheet.addEventListener("focusin", ({ target }) => this.enter(this.inputs.indexOf(target)));
    this.sheet.addEventListener("focusout", () => this.leave());
    this.sheet.addEventListener("input", ({ target }) => this.edit(target));
    this.sheet.addEventListener("keydown", (event) => this.onKey(event));
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, () => this.avoidKeyboard());
    visualViewport.addEventListener("resize", () => this.keepInSight());
    keptWork.addEventListener("change", () => this.restore());
    this.open(0);
  }

  /** Its seed and a checksum of its numbers, so that saved cells cannot land on other numbers. */
  nameOf({ kind, seed, question, rows, blanks }) {
    const answers = blanks.map(({ key, answer }) => [key, typeof answer === "number" ? Math.round(answer * 1e4) : answer]);
    const text = JSON.stringify([kind, question.match(/\d+/g), rows, answers]);
    return `${seed}-${[...text].reduce((sum, letter) => (sum * 257 + letter.codePointAt(0)) % 4294967291, 0)}`;
  }

  get problem() { return this.draws[this.draw]; }
  get inputs() { return this.table.inputs; }
  get input() { return this.inputs[this.at]; }
  get entryId() { return `${this.dataset.id}@${this.names[this.draw]}`; }

  open(draw) {
    this.draw = draw;
    this.at = 0;
    this.table = new PracticeTable(this.problem);
    this.sheet.replaceChildren(make("p", { className: "question" }, this.problem.question), ...this.table.elements);
    this.seed.textContent = `practice.problem("${this.problem.kind}", seed=${this.problem.seed})`;
    this.fill("");
  }

  /** Show a saved value, of which only what fits this table is used. */
  fill(value) {
    const { typed, shown } = parsedJson(value) ?? {};
    this.problem.blanks.forEach(({ key }, at) => {
      const text = typed?.[placeOf(key)];
      this.inputs[at].value = typeof text === "string" ? text : "";
      this.inputs[at].readOnly = shown?.[placeOf(key)] === true;
    });
    this.saved = value;
    this.isEdited = false;
    this.mark();
    this.table.light([]);
    this.say("", this.ending() || `${value ? "Go on" : "Start"} with “${this.problem.blanks[this.firstOpen(0)].label}”. Each cell is marked as you leave it.`);
  }

  restore() {
    const draw = Math.max(0, this.names.indexOf(keptWork.get(this.dataset.id).value));
    if (draw !== this.draw) this.open(draw);
    const { value } = keptWork.get(this.entryId);
    if (value !== this.saved) this.fill(value);
  }

  save() {
    const cells = this.problem.blanks.map(({ key }, at) => [placeOf(key), this.inputs[at]]).filter(([, input]) => input.value);
    const typed = Object.fromEntries(cells.map(([place, input]) => [place, input.value]));
    const shown = Object.fromEntries(cells.filter(([, input]) => input.readOnly).map(([place]) => [place, true]));
    this.saved = cells.length ? JSON.stringify({ typed, shown }) : "";
    keptWork.save(this.entryId, this.saved);
    keptWork.save(this.dataset.id, this.names[this.draw], !this.isEdited && this.count("right") === this.inputs.length);
  }

  mark() {
    this.marks = markProblem(this.problem, this.inputs.map((input) => input.value));
    this.inputs.forEach((input, at) => {
      if (input.readOnly) this.marks[at] = { verdict: "shown", comment: this.problem.blanks[at].line };
      this.sign(input, this.marks[at]);
    });
    this.tally.textContent = `${this.count("right")} of ${this.inputs.length} right`;
  }

  sign(input, { verdict, comment }) {
    Object.assign(input.parentElement.dataset, { mark: verdict, sign: this.constructor.SIGNS[verdict] ?? "" });
    input.ariaInvalid = ["mistake", "wrong", "unreadable"].includes(verdict);
    input.ariaDescription = verdict === "empty" ? null : comment;
  }

  count(verdict) {
    return this.marks.filter((mark) => mark.verdict === verdict).length;
  }

  /** The first blank from this one on, and round again, that is empty, or else that is not right. */
  firstOpen(from) {
    const order = this.marks.map((_, step) => (from + step) % this.marks.length);
    const first = (fits) => order.find((at) => fits(this.marks[at].verdict));
    return first((it) => it === "empty") ?? first((it) => it !== "right" && it !== "shown");
  }

  ending() {
    if (this.firstOpen(0) !== undefined) return "";
    return this.count("shown") ? "Finished, with help. For the tick, try new numbers." : "✓ All right. Try new numbers, or read on.";
  }

  say(verdict, ...text) {
    this.comment.dataset.mark = verdict;
    this.comment.replaceChildren(...text);
  }

  /** Say what became of the current cell. Its line would give other cells away, so that comes last. */
  explain() {
    const { label, line, formula } = this.problem.blanks[this.at];
    const { verdict, comment } = this.marks[this.at];
    const showsLine = verdict === "shown" || this.ending();
    const sign = verdict === "shown" ? "" : `${this.constructor.SIGNS[verdict]} `;
    const ending = this.ending() && make("span", { className: "ending" }, ` ${this.ending()}`);
    this.say(verdict, make("strong", {}, `${sign}${label}: `), showsLine ? line : comment, ending);
    this.table.light(showsLine ? placesIn(formula) : []);
  }

  enter(at) {
    if (at < 0) return;
    this.at = at;
    // The comment on the cell that was just left comes first.
    if (!this.hasNews && this.marks[at].verdict !== "empty") this.explain();
    this.hasNews = false;
    requestAnimationFrame(() => this.keepInSight());
  }

  edit(input) {
    this.at = this.inputs.indexOf(input);
    if (input.value.endsWith("?")) return this.reveal();
    this.isEdited = true;
    this.sign(input, { verdict: "empty" });
    this.save();
  }

  leave() {
    if (!this.isEdited) return;
    this.isEdited = false;
    this.mark();
    this.save();
    if (this.marks[this.at].verdict === "empty") return this.say("", "");
    this.explain();
    this.hasNews = true;
    setTimeout(() => (this.hasNews = false));
  }

  next() {
    this.leave();
    const at = this.firstOpen(this.at + 1);
    if (at === undefined) return;
    this.inputs[at].focus();
    this.inputs[at].select();
  }

  onKey(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") this.next();
    else if (step) this.table.neighbor(event.target, step)?.focus();
    else return;
    event.preventDefault();
  }

  /** A phone's keys for numbers may have no minus. */
  flipSign() {
    const { input } = this;
    if (input.readOnly) return;
    input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `-${input.value}`;
    input.focus();
    this.edit(input);
  }

  /** Show the current cell's answer. If it has that already, show the next one's. */
  reveal() {
    if (!this.input.value.endsWith("?")) this.leave();
    if (["right", "shown"].includes(this.marks[this.at].verdict) && !this.input.value.endsWith("?")) {
      this.at = this.firstOpen(this.at) ?? this.at;
      if (this.ending()) return this.explain();
    }
    Object.assign(this.input, { value: this.problem.blanks[this.at].text, readOnly: true });
    this.isEdited = true;
    this.leave();
    if (this.sheet.contains(document.activeElement)) this.input.focus();
  }

  newNumbers() {
    this.leave();
    this.open((this.draw + 1) % this.draws.length);
    this.fill(keptWork.get(this.entryId).value);
    this.save();
    const again = "That was the last of this page's draws, so this is the first again. Python has more. ";
    this.comment.prepend(this.draw ? `New numbers, from seed ${this.problem.seed}. ` : again);
  }

  startOver() {
    if (this.saved && !confirm("Empty every cell of this table?")) return;
    this.open(this.draw);
    this.save();
  }

  /** The panel sticks to the foot of the window, which a phone's keys cover. */
  avoidKeyboard() {
    const covered = innerHeight - visualViewport.height - visualViewport.offsetTop;
    this.panel.style.bottom = `${Math.max(0, covered)}px`;
  }

  keepInSight() {
    if (document.activeElement !== this.input) return;
    const hidden = this.input.getBoundingClientRect().bottom - this.panel.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, hidden + 8);
  }
});
