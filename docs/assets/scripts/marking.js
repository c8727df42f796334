// The marking rule of workings/exercises/marking.py, for a problem's JSON. Keep the two alike.

const markProblem = (() => {
  const FLOAT_ERROR = 1e-9;
  const COMMENTS = {
    right: "Right.",
    follows: "Your step is right, but it starts from an earlier slip.",
    wrong: "Not yet.",
    unreadable: "This is not a number. Write one such as 12, -0.5 or 3/8.",
    empty: "Not filled in.",
  };
  const finite = (number) => (Number.isFinite(number) ? number : NaN);  // where Python would raise
  const WORK = {
    "+": (...values) => values.reduce((a, b) => a + b, 0),
    "-": (a, b) => a - b,
    "×": (...values) => values.reduce((a, b) => a * b, 1),
    "/": (a, b) => (b === 0 ? NaN : a / b),
    "^": (a, b) => finite(a ** b),
    minus: (a) => -a,
    square: (a) => a * a,
    root: Math.sqrt,
    size: Math.abs,
    exp: Math.exp,
    ln: (a) => (a > 0 ? Math.log(a) : NaN),
    log2: (a) => (a > 0 ? Math.log2(a) : NaN),
    tanh: Math.tanh,
    min: (...values) => values.reduce((a, b) => (b < a ? b : a)),
    max: (...values) => values.reduce((a, b) => (b > a ? b : a)),
  };

  function worked(formula, numbers) {
    if (typeof formula === "number") return formula;
    if (formula?.cell) return numbers.get(placeOf(formula.cell));
    if (!Array.isArray(formula)) return NaN;
    const [name, ...operands] = formula;
    return WORK[name](...operands.map((operand) => worked(operand, numbers)));
  }

  const isNear = (number, target, tolerance) => Math.abs(number - target) <= tolerance + FLOAT_ERROR;

  function judgeNumber({ answer, tolerance, mistakes }, number, own, afterSlip) {
    if (isNear(number, answer, tolerance)) return ["right"];
    if (isNear(number, own, tolerance)) return [afterSlip ? "follows" : "right"];
    const known = mistakes.find(({ value }) => isNear(number, value, 2 * tolerance));
    return known ? ["mistake", known.message] : ["wrong"];
  }

  function judgeWord({ answer, mistakes }, text) {
    const isTyped = (word) => text.toLowerCase() === String(word).toLowerCase();
    if (isTyped(answer)) return ["right"];
    const known = mistakes.find(({ value }) => isTyped(value));
    return known ? ["mistake", known.message] : [text ? "wrong" : "empty"];
  }

  /** A verdict and a comment for each blank, from the text of each, in the order of working. */
  return ({ givens, blanks }, typed) => {
    const carried = new Map([...givens, ...blanks].map((it) => [placeOf(it.key), it.value ?? it.answer]));
    const slips = new Set();

    function judge(blank, text) {
      if (typeof blank.answer === "string") return judgeWord(blank, text);
      const own = blank.formula === null ? blank.answer : worked(blank.formula, carried);
      const afterSlip = placesIn(blank.formula).some((place) => slips.has(place));
      const number = readNumber(text);
      const judged = number === null ? [text ? "unreadable" : "empty"] : judgeNumber(blank, number, own, afterSlip);
      carried.set(placeOf(blank.key), number ?? own);
      if (number === null ? afterSlip : judged[0] !== "right") slips.add(placeOf(blank.key));
      return judged;
    }

    return blanks.map((blank, at) => {
      const [verdict, comment = COMMENTS[verdict]] = judge(blank, typed[at].trim());
      return { verdict, comment };
    });
  };
})();

/** A cell's key, [row, column], as one string. */
function placeOf(key) {
  return JSON.stringify(key);
}

/** The places of the cells that a formula uses. */
function placesIn(formula) {
  if (formula?.cell) return [placeOf(formula.cell)];
  return Array.isArray(formula) ? formula.flatMap(placesIn) : [];
}
