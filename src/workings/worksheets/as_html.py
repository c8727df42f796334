"""A handout as one web page, which prints each version on paper of its own."""

from html import escape

from workings.worksheets.handout import (
    MARGIN,
    ROOM_TO_WORK,
    ROW_TO_WRITE_IN,
    SHADE,
    Handout,
    Task,
    Version,
)

STYLE = f"""
@page {{ margin: {MARGIN}mm }}
body {{ font: 10.5pt/1.3 Georgia, serif; font-variant-numeric: lining-nums; color: #000;
  background: #fff; margin: 0 }}
h1 {{ font-size: 16pt; margin: 0 0 3mm }}
h2 {{ font-size: 12pt; margin: 0 }}
p {{ margin: 1.5mm 0 }}
article + article {{ break-before: page }}
section {{ break-inside: avoid; padding-top: 4mm }}
.source {{ font-size: 8pt; color: #555; margin: 0 }}
.line {{ display: inline-block; width: 50mm; height: 7mm; border-bottom: 0.5pt solid }}
.name .line {{ width: min(100mm, 75%) }}
.result {{ display: inline-block; margin-right: 6mm }}
table {{ border-collapse: collapse; margin: 3mm 0 2mm; print-color-adjust: exact }}
th, td {{ border: 0.5pt solid #555; padding: 0.6mm 1.6mm; background: #{SHADE};
  font-weight: normal; text-align: left }}
td {{ white-space: nowrap }}
thead {{ border-bottom: 1.5pt solid }}
tfoot {{ border-top: 1.5pt solid }}
.number {{ text-align: right }}
.marked {{ font-weight: bold }}
.answer {{ background: #fff; min-width: 16mm }}
.sheets .answer {{ height: {ROW_TO_WRITE_IN}mm; padding-block: 0 }}
.sheets section {{ padding-bottom: {ROOM_TO_WORK}mm }}
@media screen {{
  article {{ max-width: 174mm; margin: auto; padding: 8mm 4mm; border-bottom: 1px dashed #555 }}
  section {{ overflow-x: auto }}
}}
"""
LINE = '<span class="line"></span>'


def as_html(handout: Handout) -> bytes:
    """A page that needs no other file."""
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(handout.title)}</title>",
        f"<style>{STYLE}@page {{ size: {handout.paper} }}</style></head>",
        f'<body class="{"key" if handout.is_key else "sheets"}">',
        *(_version(version, handout.is_key) for version in handout.versions),
        "</body></html>\n",
    ]
    return "\n".join(lines).encode()


def _version(version: Version, is_key: bool) -> str:
    name = "" if is_key else f'<p class="name">Name: {LINE}</p>'
    tasks = "\n".join(map(_task, version.tasks))
    return f"<article><h1>{escape(version.heading)}</h1>{name}\n{tasks}</article>"


def _task(task: Task) -> str:
    results = "".join(
        f"<p>{escape(name)}: {escape(line)}</p>"
        if line
        else f'<p class="result">{escape(name)}: {LINE}</p>'
        for name, line in task.results.items()
    )
    return (
        f'<section><h2>{escape(task.heading)}</h2><p class="source">{escape(task.source)}</p>'
        f"<p>{escape(task.question)}</p>{task.table.as_html()}{results}</section>"
    )
