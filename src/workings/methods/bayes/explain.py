"""Bayes' rule from counts, the likelihoods that a model learned, and one row's product."""

from typing import Any

import numpy as np

from workings.core.checks import as_values, check_same_length, name_of
from workings.core.labels import encode_labels, factorize
from workings.core.pipeline import last_step
from workings.core.settings import check_choice
from workings.core.supervised import class_tie_note
from workings.methods.bayes.categorical import CategoricalNB, cross_counts
from workings.methods.bayes.factors import factors_of, share_term, smoothing_note
from workings.methods.bayes.model import NaiveBayes
from workings.methods.bayes.multinomial import MultinomialNB
from workings.tables.arrays import Data, Floats
from workings.tables.column_terms import Each, Reference, Total
from workings.tables.formatting import listing, sentences
from workings.tables.pandas_habits import check_same_order
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, words
from workings.tables.worked_table import WorkedTable

LARGEST_LOG = np.log(100_000)  # beyond this, either way, a product has too many zeros to read


def bayes_rule(x: Data, y: Data, value: Any) -> WorkedTable:
    """The probability of each class once one column's value is known, by Bayes' rule from counts.

    Args:
        x: One column of categories. Rows with a gap in it are left out.
        y: The classes.
        value: The category that was seen.

    Examples:
        >>> table = bayes_rule(["sun", "sun", "rain", "sun"], ["in", "out", "in", "out"], "sun")
        >>> table.arithmetic(1, "posterior")
        '0.50 / 0.75 = 0.6667'
    """
    check_same_order(x, y)
    categories, codes = factorize(as_values(x, "x"))
    classes, labels = encode_labels(y)
    check_same_length(x=codes, y=labels)
    check_choice("value", value, categories.tolist())
    counts = cross_counts(labels, codes, len(categories))
    classes, counts = classes[counts.any(axis=1)], counts[counts.any(axis=1)]
    sizes, matches = counts.sum(axis=1), counts[:, categories.tolist().index(value)]

    sheet = Sheet()
    names = sheet.given("class", classes)
    rows = sheet.counted("rows", sizes, "Rows of class {}", names)
    prior = sheet.computed("prior", sizes / sizes.sum(), rows / sheet.total(rows))
    seen = sheet.counted(f"with {value}", matches, "Rows of class {} with {}", names, value)
    likelihood = sheet.computed("likelihood", matches / sizes, seen / rows)
    product = sheet.computed("product", matches / sizes.sum(), prior * likelihood)
    sheet.computed("posterior", matches / matches.sum(), product / sheet.total(product))
    note = f"The posterior is each class's probability, given that {name_of(x, 'x')} is {value}."
    gaps = "Rows with a gap are left out." if codes.min() < 0 else ""
    return sheet.table(note=sentences(note, gaps))


def likelihoods(model: Any, column: str | None = None) -> WorkedTable:
    """From counts to smoothed shares, in a fitted `CategoricalNB` or `MultinomialNB`.

    Args:
        model: The model, or a pipeline that ends in it.
        column: For categories, the column to show. Leave it out for words, which share one table.

    Examples:
        >>> model = CategoricalNB().fit({"sky": ["sun", "rain", "sun"]}, ["in", "in", "out"])
        >>> likelihoods(model, "sky").arithmetic(0, "share in out")
        '(0 + 1) / (1 + 1 × 2) = 0.3333'
    """
    step = last_step(model, NaiveBayes)
    counts: Data
    if isinstance(step, CategoricalNB):
        check_choice("column", column, step.columns_)
        at = step.columns_.index(str(column))
        values, counts = step.categories_[at], step.category_count_[at]
        logs = step.feature_log_prob_[at]
    elif isinstance(step, MultinomialNB):
        check_choice("For word counts, column", column, [None])
        values, counts, logs = step.columns_, step.feature_count_, step.feature_log_prob_
    else:
        raise ValueError(
            "A GaussianNB learns no counts. Print it to see its means and variances, "
            "or draw them with plots.bell_curves."
        )
    sheet = Sheet()
    value = sheet.given(column or "word", values)
    counted = [
        sheet.counted(f"count in {name}", line, "Times that class {} has {}", name, value)
        for name, line in zip(step.classes_, counts, strict=True)
    ]
    for name, count, line, log in zip(step.classes_, counted, counts, logs, strict=True):
        formula = share_term(count, sheet.total(count), len(values), step.alpha_, not line.any())
        sheet.computed(f"share in {name}", np.exp(log), formula)
    return sheet.table(note=smoothing_note(step.alpha_), sizes=counts.sum(axis=0))


def naive_bayes(model: Any, row: Data, logs: bool = False) -> WorkedTable:
    """One prediction of any naive Bayes model: down each class's column, a product.

    Args:
        model: The fitted model, or a pipeline that ends in it.
        row: One row. For a pipeline that starts by counting words, one text.
        logs: True adds the natural logarithms instead, as the model does. A product below
            0.00001 or above 100,000 is always shown that way.

    Examples:
        >>> model = CategoricalNB(0).fit({"sky": ["sun", "rain", "sun"]}, ["in", "in", "out"])
        >>> naive_bayes(model, {"sky": "sun"}).arithmetic("product", "in")
        '0.6667 × 0.5000 = 0.3333'
    """
    check_choice("logs", logs, [True, False])
    step, prepared, factors, note = factors_of(model, row)
    cells = np.array([factor.logs for factor in factors])
    on_the_way = np.vstack([cells, cells.cumsum(axis=0)])
    if not logs and (np.isfinite(on_the_way) & (abs(on_the_way) > LARGEST_LOG)).any():
        logs, note = True, sentences(note, "A product is too long to write out.")

    sheet = Sheet()
    sheet.given("factor", [factor.name for factor in factors])
    sheet.given("value", [factor.value for factor in factors])
    columns = []
    for at, name in enumerate(step.classes_):
        terms = [(factor.log_terms if logs else factor.terms)[at] for factor in factors]
        terms = [
            words("A share of 0 has the logarithm -inf") if logs and np.isinf(cell) else term
            for term, cell in zip(terms, cells[:, at], strict=True)
        ]
        values = cells[:, at] if logs else np.exp(cells[:, at])
        columns.append(sheet.computed(str(name), values, Each(terms)))
    totals = step.predict_joint_log_proba(prepared)[0]
    weights = (_log_footers if logs else _product_footers)(sheet, columns, totals)
    probabilities = step.predict_proba(prepared)[0]
    for column, weight, probability in zip(columns, weights, probabilities, strict=True):
        sheet.footer("probability", column, probability, weight / apply("+", *weights))
    verdict = f"The prediction is {listing(step.predict(prepared))}."
    scale = "The cells are natural logarithms." if logs else ""
    note = sentences(note, scale, class_tie_note(probabilities), verdict)
    return sheet.table(note=note, blank="")


def _product_footers(sheet: Sheet, columns: list[Reference], totals: Floats) -> list[Term]:
    rows = range(len(sheet.values(columns[0])))
    return [
        sheet.footer("product", column, np.exp(total), apply("×", *(column[at] for at in rows)))
        for column, total in zip(columns, totals, strict=True)
    ]


def _log_footers(sheet: Sheet, columns: list[Reference], totals: Floats) -> list[Term]:
    """Taking the highest sum from all of them changes no share, and keeps exp within reach."""
    sums = [
        sheet.footer("sum", column, total, Total(column))
        for column, total in zip(columns, totals, strict=True)
    ]
    highest, relatives = sums[totals.argmax()], np.exp(totals - totals.max())
    return [
        sheet.footer("exp(sum - highest)", column, relative, apply("exp", own - highest))
        for column, own, relative in zip(columns, sums, relatives, strict=True)
    ]
