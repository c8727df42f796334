"""The least-squares line through one feature, as it is worked out on paper."""

from workings.tables.arrays import Floats


def deviations(values: Floats) -> Floats:
    """How far each value lies above the mean."""
    return values - values.mean()


def slope_and_intercept(x: Floats, y: Floats) -> tuple[float, float]:
    """The line with the smallest sum of squared errors."""
    s_xx = (deviations(x) ** 2).sum()
    s_xy = (deviations(x) * deviations(y)).sum()
    slope = s_xy / s_xx
    intercept = y.mean() - slope * x.mean()
    return slope, intercept
