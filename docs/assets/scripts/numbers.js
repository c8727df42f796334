// Reads a number as a person types it: 0.48, 0,48, 12/25, 48%, −3, $1,229.50 or 37/40 = 0.925.
// It is the twin of workings/exercises/typed_numbers.py, and one list of cases tests both.

/** The number that a text ends in, or null if that is not clear. */
function readNumber(typed) {
  const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;
  const GROUPED = /^[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/;

  // A comma parts thousands where it can, and is otherwise a decimal mark.
  function plain(part) {
    const bare = part.trim().replace(/^\((.*)\)$/, "$1").replace(/^([+-]) /, "$1");
    const digits = GROUPED.test(bare) ? bare.replace(/[, ]/g, "") : bare.replaceAll(",", ".");
    return PLAIN.test(digits) ? Number(digits) : NaN;
  }

  const last = typed.toLowerCase().replace(/[−–]/g, "-").split(/[=≈]/).at(-1);
  const text = last.replace(/[$€£]/g, "").replace(/\s+/g, " ").trim();
  const [top, bottom = 1, ...more] = text.replace(/%$/, "").split(/[/÷]/).map(plain);
  const number = top / bottom / (text.endsWith("%") ? 100 : 1);
  return Number.isFinite(number) && !more.length ? number : null;
}
