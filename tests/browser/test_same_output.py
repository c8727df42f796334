"""Every runnable block prints in the page what it printed in the book, on 32-bit integers too."""

import pytest

pytestmark = pytest.mark.slow

RUN_PAGE = """async (address) => {
  const { run } = await import("./assets/python/python.js");
  const { partsOf } = await import("./assets/python/parts.js");
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  const pieces = (output) => [...output.querySelectorAll("pre, table, .table-note")]
    .map((piece) => piece.outerHTML.replace(/(?<=printed error">)(Line \\d+: .*\\n)+/, ""));

  const blocks = [];
  const page = parse(await (await fetch(address)).text());
  for (const block of page.querySelectorAll(".block[data-runnable]")) {
    const { listing, ...program } = partsOf(block);
    const { code } = program;
    const { result, failure } = await run(program, () => {});
    if (failure) throw new Error(`${failure}\\n${code}`);
    blocks.push({
      code,
      failed: result.failed,
      is_starter: Boolean(program.check),
      solved: result.right,
      in_book: pieces(block.querySelector(".output")),
      in_page: pieces(parse(result.html)),
    });
  }
  return blocks;
}"""


@pytest.fixture(scope="module")
def tab(browser, hosted):
    """One tab for all pages, so that Python loads once."""
    tab = browser.new_page()
    tab.goto(hosted)
    return tab


def test_blocks_give_the_books_output(tab, address):
    blocks = tab.evaluate(RUN_PAGE, address)
    assert blocks or not address.startswith("chapters/")
    starters = [block for block in blocks if block["is_starter"]]
    assert [block["code"] for block in starters if block["failed"] or block["solved"]] == []
    differing = [
        "\n".join([block["code"], "In the book:", *block["in_book"], "Here:", *block["in_page"]])
        for block in blocks
        if not block["is_starter"] and block["in_page"] != block["in_book"]
    ]
    assert not differing, "\n\n".join(differing)
