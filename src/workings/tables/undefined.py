"""A measure that cannot be computed, with the reason why."""

from typing import Self


class Undefined(float):
    """NaN that knows its reason, so that it is never mistaken for a score of zero.

    Examples:
        >>> precision = Undefined("no row was predicted positive")
        >>> print(f"{precision:.2f}")
        undefined (no row was predicted positive)
        >>> precision + 1
        nan
    """

    reason: str

    def __new__(cls, reason: str) -> Self:
        value = super().__new__(cls, "nan")
        value.reason = reason
        return value

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.reason,)

    def __repr__(self) -> str:
        return f"undefined ({self.reason})"

    def __format__(self, spec: str) -> str:
        return repr(self)
