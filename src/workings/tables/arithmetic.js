// Shows a computed cell's arithmetic under its table, and lights its operands.
// The book's pages load this file. A notebook runs it again with each table, and only the first
// run sets anything up. layout.py writes the attributes that it reads.

window.showArithmetic ??= (() => {
  const MARGIN = 8;  // pixels between the line and the window's edge, or its own cell
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const CELLS = "table.workings[role=grid] > :is(tbody, tfoot) > tr > *";

  // One line serves all tables. It floats, so that however long it is, nothing else moves.
  const line = Object.assign(document.createElement("div"), { className: "arithmetic-line" });
  line.setAttribute("role", "status");
  document.body.append(line);
  const hints = new WeakMap();  // by table
  let shown = null;

  function show(cell) {
    if (!cell?.dataset.line) cell = null;
    if (cell === shown) return;
    if (shown) light(shown, false);
    shown = cell;
    line.textContent = cell?.dataset.line ?? "";
    if (cell) light(cell, true);
    place();
  }

  function light(cell, on) {
    const table = cell.closest("table");
    const uses = cell.dataset.uses.split(" ");
    for (const other of table.querySelectorAll("[data-cell]")) {
      other.classList.toggle("operand", on && uses.includes(other.dataset.cell));
    }
    cell.classList.toggle("explained", on);
    hints.get(table).classList.toggle("covered", on);
  }

  /** Put the line over its table's hint. If that is below the window, as near as it can get. */
  function place() {
    Object.assign(line.style, { left: 0, top: 0, visibility: "" });
    if (!shown) return;
    const table = shown.closest("table");
    const boxes = [line, shown, table, hints.get(table)].map((it) => it.getBoundingClientRect());
    const [own, cell, whole, hint] = boxes;
    const { clientWidth } = document.documentElement;
    const middle = (Math.max(whole.left, hint.left) + Math.min(whole.right, hint.right)) / 2;
    const left = Math.max(MARGIN, Math.min(middle - own.width / 2, clientWidth - own.width - MARGIN));
    let top = Math.min(hint.top, innerHeight - own.height - MARGIN);
    if (top < cell.bottom && top < hint.top) top = cell.top - own.height - MARGIN;
    if (!cell.height || cell.top > innerHeight || hint.bottom < 0) line.style.visibility = "hidden";
    else Object.assign(line.style, { left: `${left - own.left}px`, top: `${top - own.top}px` });
  }

  /** Make this cell its table's only stop for the Tab key, and go there. */
  function focus(cell, options) {
    const before = cell.closest("table").querySelector("[tabindex]");
    cell.tabIndex = 0;
    cell.focus(options);
    if (before !== cell) before.removeAttribute("tabindex");
    show(cell);
  }

  /** The cells with any text that lie in one direction from a cell, nearest first. */
  function* beyond(cell, [down, across]) {
    const { rows } = cell.closest("table");
    let [row, column] = [cell.parentElement.rowIndex, cell.cellIndex];
    while ((cell = rows[(row += down)]?.cells[(column += across)])) {
      if (cell.textContent && cell.matches(CELLS)) yield cell;
    }
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (key in STEPS) focus([...beyond(target, STEPS[key])].at(0) ?? target);
    else if (key === "Home") focus([...beyond(target, STEPS.ArrowLeft)].at(-1) ?? target);
    else if (key === "End") focus([...beyond(target, STEPS.ArrowRight)].at(-1) ?? target);
    else return;
    event.preventDefault();
    event.stopPropagation();  // or a notebook would move to its next cell
  }

  function prepare(table) {
    const computed = table.querySelectorAll("[data-uses]");
    if (!computed.length || hints.has(table)) return;
    for (const cell of table.querySelectorAll("[data-uses][title]")) {
      cell.dataset.line = cell.title;
      cell.removeAttribute("title");  // or the browser would show it too
    }
    table.setAttribute("role", "grid");  // in which a screen reader passes the arrow keys on
    table.setAttribute("aria-readonly", "true");
    table.setAttribute("aria-description", "The arrow keys read out each cell's arithmetic.");
    if (!table.querySelector("[tabindex]")) computed[0].tabIndex = 0;
    table.addEventListener("keydown", onKey);

    const scroller = table.closest(".table-scroll");
    scroller?.removeAttribute("tabindex");  // moving among the cells scrolls it
    const hint = Object.assign(document.createElement("div"), { className: "arithmetic-hint" });
    hint.setAttribute("aria-hidden", "true");
    (scroller ?? table).after(hint);
    hints.set(table, hint);
  }

  const cellAt = (target) => target?.closest?.(CELLS);
  const listen = (type, listener) => document.addEventListener(type, listener, true);
  const isHover = (event) => event.pointerType !== "touch" && !line.contains(event.relatedTarget);

  listen("click", ({ target }) => {
    if (cellAt(target)?.textContent) focus(cellAt(target), { preventScroll: true });
    else if (target !== line) show(null);
  });
  listen("focusin", ({ target }) => show(cellAt(target)));
  listen("focusout", ({ target }) => target === shown && show(null));
  listen("keydown", ({ key }) => key === "Escape" && show(null));
  // Not pointerover, which also comes when the keyboard scrolls a table under a resting mouse.
  listen("pointermove", (event) => isHover(event) && cellAt(event.target) && show(cellAt(event.target)));
  listen("pointerout", (event) => {
    const leavesTable = (cellAt(event.target) || event.target === line) && !cellAt(event.relatedTarget);
    if (isHover(event) && leavesTable) show(cellAt(document.activeElement));
  });
  listen("scroll", place);
  addEventListener("resize", place);

  function prepareAll() {
    if (!shown?.isConnected) show(null);
    document.querySelectorAll("table.workings").forEach(prepare);
  }
  addEventListener("output", prepareAll);  // a block that was run in the page has printed something
  return prepareAll;
})();

showArithmetic();
