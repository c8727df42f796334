/** A block's listing, its own code, the code that is given before it, and the lines that check it. */
export function partsOf(block) {
  const textOf = (listing) => listing?.querySelector("code").textContent.trimEnd() ?? "";
  const listing = block.querySelector(".highlight:not(.output *, .given *)");
  const { check = "" } = block.dataset;
  return {
    listing,
    code: textOf(listing).replace(check, "").trimEnd(),
    given: textOf(block.querySelector(".given")),
    check,
  };
}
