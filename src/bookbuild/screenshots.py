"""Pictures of a built page, for an author to look over."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bookbuild.chromium import browser

# The color scheme, the width of the screen, and how many figures go across and down a sheet.
VIEWS: list[tuple[Any, int, int, int]] = [("light", 1280, 3, 3), ("dark", 360, 4, 4)]
SCREEN_HEIGHT, OVERLAP = 1400, 100

# Replaces the page by sheets of its figures, at their size in the page. Returns how many sheets.
CONTACT_SHEETS = """([across, down]) => {
  const cells = [];
  for (const output of document.querySelectorAll(".output:has(svg.plot)")) {
    const name = output.querySelector(".drawing .number")?.textContent ?? "No caption";
    const all = [...output.querySelectorAll("svg.plot")];
    const resting = all.find((svg) => !svg.closest("[hidden]"));
    const column = output.closest("article").clientWidth;
    const width = Math.min(column, resting.getBoundingClientRect().width || column);
    const shown = output.querySelector(".frame") ? new Set([all[0], resting, all.at(-1)]) : all;
    for (const svg of shown) {
      const cell = document.createElement("div");
      cell.style = `width: ${width}px; font: 13px sans-serif`;
      cell.append(`${name} ${svg.parentNode.dataset.text ?? ""}`, svg);
      svg.style.width = "100%";
      svg.style.height = "auto";
      svg.style.outline = "1px dotted #8886";
      cells.push(cell);
    }
  }
  document.body.replaceChildren();
  document.body.style.display = "block";
  document.documentElement.style.overflow = "visible";
  while (cells.length) {
    const sheet = document.body.appendChild(document.createElement("section"));
    sheet.style = `display: grid; grid-template-columns: repeat(${across}, auto); gap: 12px;
      padding: 12px; width: max-content; background: var(--paper)`;
    sheet.append(...cells.splice(0, across * down));
  }
  return document.body.children.length;
}"""
UNFOLD = "document.querySelectorAll('article details:not(.fold)').forEach((d) => (d.open = true))"


def screenshots(pages: list[Path], folder: Path, whole_pages: bool) -> Iterator[Path]:
    """Write contact sheets of each page's figures and, if asked, the page in pieces."""
    folder.mkdir(parents=True, exist_ok=True)
    with browser() as chromium:
        for scheme, width, across, down in VIEWS:
            screen: Any = {"width": width, "height": SCREEN_HEIGHT}
            tab = chromium.new_page(viewport=screen, color_scheme=scheme)
            for page in pages:
                tab.set_viewport_size(screen)
                tab.goto(page.as_uri())
                tab.evaluate(UNFOLD)
                tab.evaluate("document.fonts.ready")
                height = tab.evaluate("document.documentElement.scrollHeight") * whole_pages
                for count, top in enumerate(range(0, height - OVERLAP, SCREEN_HEIGHT - OVERLAP), 1):
                    tab.evaluate(f"scrollTo({{top: {top}, behavior: 'instant'}})")
                    tab.screenshot(path=(file := folder / f"{page.stem}-{scheme}-{count:02}.png"))
                    yield file
                sheets = tab.evaluate(CONTACT_SHEETS, [across, down])
                tab.set_viewport_size({"width": 2200, "height": SCREEN_HEIGHT})
                for index in range(sheets):
                    file = folder / f"{page.stem}-figures-{scheme}-{index + 1}.png"
                    tab.locator("section").nth(index).screenshot(path=file)
                    yield file
