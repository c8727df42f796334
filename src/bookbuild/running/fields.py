"""Evaluate the values and claims in a page's prose."""

import ast
import pkgutil
import re
from typing import Any

ROUNDS = re.compile(r"\.\d|[efg%]$")  # a format that cuts a number short


def field_text(field: str, namespace: dict[str, Any], rounding: str) -> str:
    """What a value shows. A claim shows nothing, and raises an error unless it is true."""
    expression = field[2:-2].strip()
    if field.startswith("{{"):
        return value_text(expression, namespace, rounding)
    verdict = eval(f"({expression})", namespace)
    if type(verdict).__name__ != "bool":  # Python's or NumPy's
        raise TypeError(f"a claim must be True or False, but this one is {verdict!r}")
    if not verdict:
        raise AssertionError("the claim is false")
    return ""


def value_text(expression: str, namespace: dict[str, Any], rounding: str) -> str:
    """As an f-string has it, but a number goes through the function `rounding` before it is cut."""

    def evaluated(node: ast.expr) -> Any:
        return eval(compile(ast.Expression(node), "<value>", "eval"), namespace)

    whole = ast.parse(f'f"""{{ {expression}}}"""', mode="eval").body
    match whole:
        case ast.JoinedStr([ast.FormattedValue(inner, -1, ast.expr() as written)]) if rounding:
            value, form = evaluated(inner), evaluated(written)
            if isinstance(value, float) and ROUNDS.search(form):
                value = pkgutil.resolve_name(rounding)(value)
            return format(value, form)
    return evaluated(whole)
