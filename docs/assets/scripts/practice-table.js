// Lays out a problem's JSON as a table, with a box to type in for each blank.

class PracticeTable {
  constructor(problem) {
    this.inputs = problem.blanks.map((blank) => this.#input(blank));  // in the order of working
    this.cells = new Map();  // by place
    this.boxes = new Map(problem.blanks.map((blank, at) => [placeOf(blank.key), make("span", { className: "box" }, this.inputs[at])]));

    const results = problem.blanks.filter(({ key }) => key[0] === "result").map(({ key, label }) => {
      return make("label", {}, `${label} =`, this.boxes.get(placeOf(key)));
    });
    const table = this.#table(problem);
    const lengths = problem.blanks.filter(({ key }) => key[0] !== "result").map(({ text }) => text.length);
    table.style.setProperty("--longest", `${Math.max(...lengths)}ch`);
    this.elements = [make("div", { className: "table-scroll" }, table), make("div", { className: "result-boxes" }, ...results)];
    if (problem.blanks[0].key[0] === "result") this.elements.reverse();  // what is worked first stands first
  }

  /** Light the cells at these places, and no others. */
  light(places) {
    for (const [place, cell] of this.cells) cell.classList.toggle("operand", places.includes(place));
  }

  /** The nearest box above or below this one, if there is any. */
  neighbor(input, step) {
    const column = input.closest("td")?.cellIndex;
    const rows = [...(input.closest("table")?.rows ?? [])];
    const inputs = rows.map((row) => row.cells[column].querySelector("input")).filter(Boolean);
    return inputs[inputs.indexOf(input) + step];
  }

  #input({ label, answer }) {
    const inputMode = typeof answer === "number" ? "decimal" : "text";
    return make("input", { type: "text", ariaLabel: label, inputMode, enterKeyHint: "next", autocomplete: "off", spellcheck: false });
  }

  #table({ title, columns, numbered, rows, footer }) {
    // A footer's label stands in the first column if that is free, as in a worked table.
    const hasLabels = numbered || footer.some(({ cells }) => cells[0]);
    const isText = columns.map((_, at) => rows.some((row) => row[at]?.text && readNumber(row[at].text) === null));
    const styles = isText.map((text) => (text ? "text" : "number"));
    const label = (text) => (text ? make("th", { scope: "row", className: "text" }, text) : make("td"));
    const line = (text, cells, hasRoom = hasLabels) => {
      const made = cells.map((cell, at) => this.#cell(cell, styles[at]));
      if (hasRoom) made.unshift(label(text));
      else if (text) made[0] = label(text);
      return make("tr", {}, ...made);
    };
    const headings = columns.map((name, at) => make("th", { scope: "col", className: styles[at] }, name));
    return make(
      "table",
      { className: "workings", ariaLabel: title },
      make("thead", {}, make("tr", {}, ...(hasLabels ? [label("")] : []), ...headings)),
      make("tbody", {}, ...rows.map((cells, at) => line(numbered ? String(at + 1) : "", cells))),
      ...(footer.length ? [make("tfoot", {}, ...footer.map((row) => line(row.label, row.cells)))] : []),
    );
  }

  #cell(cell, className) {
    if (!cell) return make("td");
    const made = make("td", { className }, this.boxes.get(placeOf(cell.key)) ?? cell.text);
    this.cells.set(placeOf(cell.key), made);
    return made;
  }
}
