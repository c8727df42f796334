// Reads a number as a person types it: 0.48, 0,48, 12/25, 48%, −3, 1,229, $1 229.50 or 4.8e-1.

/** Every value that the text could mean. "1,229" has two, and text that is no number has none. */
function readNumber(typed) {
  if (/[²³¹⁰-⁹]|\d[¼-¾⅐-⅞]/.test(typed)) return [];  // flattened, 10² would pass for 102
  const text = typed.normalize("NFKC").replace(/[−–—]/g, "-").replace(/[$€£]/g, "").trim();

  const parts = text.split(/[/⁄÷]/);
  if (parts.length === 2) {
    const [tops, bottoms] = parts.map(readNumber);
    return tops.flatMap((top) => bottoms.map((bottom) => top / bottom)).filter(Number.isFinite);
  }
  // A question may ask for a share or for a percentage.
  if (/\d\s*%$/.test(text)) return readNumber(text.slice(0, -1)).flatMap((n) => [n / 100, n]);

  const [, sign = "", digits, power = ""] = text.match(/^([+-])?\s*(.*?)(e[+-]?\d+)?$/is);
  const ways = [
    // A point, as in the book. A lone point never groups thousands: 5.914 is not 5914.
    /^(\d+|[1-9]\d{0,2}([,' ]\d{3})+)?(\.\d*)?$/.test(digits) && digits.replace(/[,' ]/g, ""),
    // A decimal comma.
    /^(\d+|[1-9]\d{0,2}([.' ]\d{3})+)?,\d+$/.test(digits) && digits.replace(/[.' ]/g, "").replace(",", "."),
  ];
  return ways.filter(Boolean).map((way) => Number(sign + way + power)).filter(Number.isFinite);
}
