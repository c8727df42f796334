"""A handout as Markdown, to edit or to paste into a course's pages."""

import copy

from workings.tables.as_markdown import as_markdown as table_as_markdown
from workings.tables.as_markdown import markdown_paragraph, markdown_text
from workings.worksheets.handout import ROOM_TO_WORK, Handout, Task, Version

# Markdown has no way of its own to say these two.
NEW_PAGE = '<div style="break-before: page"></div>'
ROOM = f'<div style="height: {ROOM_TO_WORK}mm"></div>'
GAP, LINE = "……", markdown_text("________________________")


def as_markdown(handout: Handout) -> bytes:
    """Headings, paragraphs and pipe tables."""
    versions = [_version(version, handout.is_key) for version in handout.versions]
    return (f"\n\n{NEW_PAGE}\n\n".join(versions) + "\n").encode()


def _version(version: Version, is_key: bool) -> str:
    blocks = [f"# {markdown_text(version.heading)}"]
    if not is_key:
        blocks.append(f"Name: {LINE}")
    for task in version.tasks:
        blocks += _task(task) if is_key else [*_task(task), ROOM]
    return "\n\n".join(blocks)


def _task(task: Task) -> list[str]:
    table = copy.deepcopy(task.table)
    for cell in table.cells().values():
        if "answer" in cell.style:
            cell.text = cell.text or GAP
    return [
        f"## {markdown_text(task.heading)}",
        f"*{markdown_text(task.source)}*",
        markdown_paragraph(task.question),
        table_as_markdown(table).rstrip(),
        *(
            f"{markdown_paragraph(name)}: {markdown_text(line) or LINE}"
            for name, line in task.results.items()
        ),
    ]
