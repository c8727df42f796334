"""The faults that show in a page's text, before any of it runs."""

import codeop
import re
import warnings
from collections.abc import Iterator

from bookbuild.faults import Fault
from bookbuild.pages.parsing import LAYOUT_OPTIONS, OPTION, Fence, Page, fields_in, term_anchor

OPTIONS = ["caption", "alt", "fold", "raises", "warns", "answer", "tolerance", "choices", "starter"]
OPTIONS += LAYOUT_OPTIONS
SHOWN_LANGUAGES = ["source", "text", "sh", "toml", "yaml", "markdown", "pycon"]
NUMBER = re.compile(r"\d*\.?\d+(e-?\d+)?")
WIDTH = 76


def written_faults(page: Page) -> Iterator[Fault]:
    for found in re.finditer(r"(?m)^ *(```|~~~)", page.prose):
        yield page.fault(found.start(), "This fence is not closed at the same indentation.")
    for fence in page.fences:
        if fence.language not in ["python", *SHOWN_LANGUAGES]:
            known = ", ".join(SHOWN_LANGUAGES)
            yield page.fault(fence.start, f"A fence's language is python, or one of: {known}.")
    for block in page.blocks:
        yield from (page.fault(block.start, message) for message in option_faults(block))
        for line, message in layout_faults(block):
            yield Fault(page.name, block.line + line, message)
    for text, offset in fields_in(page.prose):
        if not page.block_before(offset):
            yield page.fault(offset, f"{text} has no Python block before it.")
    yield from exercise_faults(page)
    yield from term_faults(page)


def option_faults(block: Fence) -> Iterator[str]:
    if rest := OPTION.sub("", block.header).strip():
        yield f'Cannot read the fence option {rest!r}. Write options as name="value".'
    for name in block.options:
        if name not in OPTIONS:
            yield f"Unknown fence option {name!r}. The options are {', '.join(OPTIONS)}."
        if name in ("tolerance", "choices") and "answer" not in block.options:
            yield f'The option {name} needs answer="..." beside it.'
    if "caption" in block.options and block.output_form == "code":
        yield 'A caption cannot go with result="..." or source="console". Use title="...".'
    if "fold" in block.options and block.layout["source"] != "above":
        yield 'The option fold needs source="above".'
    if "starter" in block.options and not (block.is_whole and block.output_form == "text"):
        yield "The reader runs a starter, so it must be a plain block with no hidden line."
    if not NUMBER.fullmatch(block.options.get("tolerance", "0")):
        yield f"The tolerance must be a number, not {block.options['tolerance']!r}."


def layout_faults(block: Fence) -> Iterator[tuple[int, str]]:
    """Visible lines that are too wide, or that Python's prompt would refuse when pasted."""
    for number, line in block.visible_lines.items():
        if len(line) > WIDTH:
            yield number, f"This line has {len(line)} characters. A block is at most {WIDTH} wide."
    if not compiles(block.visible_code):
        return  # running it reports the syntax error
    typed: list[str] = []
    for number, line in block.visible_lines.items():
        typed.append(line)
        try:
            with warnings.catch_warnings(action="ignore"):
                if codeop.compile_command("\n".join(typed)):
                    typed = []
        except SyntaxError:
            fix = "Put a blank line after an indented body, and none inside it."
            yield number, f"Pasted at the >>> prompt, the block fails here. {fix}"
            return


def compiles(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "<block>", "exec")
    except SyntaxError:
        return False
    return True


def exercise_faults(page: Page) -> Iterator[Fault]:
    for exercise in page.exercises:
        if "hint" not in exercise.folded:
            yield page.fault(exercise.start, "This exercise has no `??? hint`.")
        solution = exercise.folded.get("solution", len(page.text))
        if not any(block.start > solution for block in exercise.blocks):
            yield page.fault(exercise.start, "This exercise has no `??? solution` with a block.")
        if sum("answer" in block.options for block in exercise.blocks) > 1:
            yield page.fault(exercise.start, "This exercise has more than one answer.")
        if exercise.block_with("starter") and not exercise.block_with("answer"):
            yield page.fault(exercise.start, 'A starter needs answer="..." on the solution.')
    inside = {block.start for exercise in page.exercises for block in exercise.blocks}
    for block in page.blocks:
        if block.start not in inside and {"answer", "starter"} & set(block.options):
            yield page.fault(block.start, "An answer or a starter belongs inside an exercise.")


def term_faults(page: Page) -> Iterator[Fault]:
    defined = {term_anchor(term) for term, _, _ in page.definitions}
    introduced = set()
    for term, offset in page.terms:
        if term_anchor(term) in introduced:
            yield page.fault(offset, f"The term {term!r} is introduced a second time.")
        if term_anchor(term) not in defined:
            yield page.fault(offset, f"The term {term!r} has no entry under `## Terms`.")
        introduced.add(term_anchor(term))
    for term, definition, offset in page.definitions:
        if term_anchor(term) not in introduced:
            yield page.fault(offset, f"The text never introduces [[{term}]].")
        if fields_in(definition) or "](" in definition:
            yield page.fault(offset, "A definition must stand alone, with no value or link.")
