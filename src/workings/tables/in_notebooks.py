"""Give a table in a notebook the script and the style that show its cells' arithmetic."""

from importlib.resources import files


def with_arithmetic(html: str) -> str:
    """Each table brings its own copy, since any other output may be cleared."""
    style, script = (
        files("workings.tables").joinpath(name).read_text("utf-8")
        for name in ("arithmetic.css", "arithmetic.js")
    )
    return f"<style>{style}</style>{html}<script>{script}</script>"
