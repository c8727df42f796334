"""What the codes of the German credit data mean.

The code table that comes with the data is wrong for several columns. These meanings follow Ulrike
Grömping, "South German Credit Data: Correcting a Widely Used Data Set" (2019).
"""


def coded(number: int, first: int, *meanings: str) -> tuple[int, dict[str, str]]:
    """A column's number, and its codes, which count up from `first`, as in A61 and A62."""
    return number, {f"A{number}{code}": words for code, words in enumerate(meanings, first)}


PURPOSES = ["other", "new car", "used car", "furniture", "television", "appliances", "repairs"]
PURPOSES += ["education", "vacation", "retraining", "business"]

# For each of our columns, its number in the source, and its codes if it has any.
CREDIT_COLUMNS = {
    "checking": coded(1, 1, "no account", "overdrawn", "under 200", "200 or more"),
    "months": (2, None),
    "history": coded(
        3, 0, "late before", "critical", "no open loans", "paying on time", "repaid here"
    ),
    "purpose": coded(4, 0, *PURPOSES),
    "amount": (5, None),
    "savings": coded(6, 1, "none known", "under 100", "100 to 500", "500 to 1000", "1000 or more"),
    "employed": coded(
        7, 1, "unemployed", "under 1 year", "1 to 4 years", "4 to 7 years", "7 years or more"
    ),
    "backer": coded(10, 1, "nobody", "co-applicant", "guarantor"),
    "property": coded(12, 1, "none known", "car or other", "savings plan", "real estate"),
    "age": (13, None),
    "other_loans": coded(14, 1, "bank", "store", "no other"),
    "housing": coded(15, 1, "free", "rents", "owns"),
    "outcome": (21, {1: "repaid", 2: "defaulted"}),
}
