"""What a test of known quality finds, as the thing that it looks for grows rare or common."""

from workings.core.settings import check_number, check_whole
from workings.evaluate.confusion import Counts


def expected_counts(
    prevalence: float, sensitivity: float, specificity: float, n_rows: int = 1000
) -> Counts:
    """The four counts to expect on average. They need not be whole numbers.

    Examples:
        >>> expected_counts(prevalence=0.5, sensitivity=0.75, specificity=1, n_rows=80)
        Counts(tp=30.0, fp=0.0, fn=10.0, tn=40.0)
    """
    check_number("prevalence", prevalence, low=0, high=1)
    check_number("sensitivity", sensitivity, low=0, high=1)
    check_number("specificity", specificity, low=0, high=1)
    check_whole("n_rows", n_rows)
    positives = n_rows * prevalence
    negatives = n_rows - positives
    tp, tn = sensitivity * positives, specificity * negatives
    return Counts(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)
