"""One row's product, taken apart: the prior and each likelihood, with their arithmetic."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from workings.core.one_row import as_one_row
from workings.core.pipeline import at_last_step
from workings.methods.bayes.categorical import CategoricalNB
from workings.methods.bayes.formulas import log_density
from workings.methods.bayes.gaussian import GaussianNB
from workings.methods.bayes.model import NaiveBayes
from workings.methods.bayes.multinomial import MultinomialNB
from workings.tables.arrays import Data, Floats
from workings.tables.formatting import listing, sentences
from workings.tables.terms import Term, Value, apply, as_term

PI = Value(math.pi, text="π")


@dataclass
class Factor:
    """One factor of every class's product. `logs` and both terms have an entry for each class."""

    name: str
    value: Any
    logs: Floats
    terms: list[Term]
    log_terms: list[Term] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.log_terms = self.log_terms or [apply("ln", term) for term in self.terms]


def factors_of(model: Any, row: Data) -> tuple[NaiveBayes, Data, list[Factor], str]:
    """The last step of a model, the row as it arrives there, its factors, and a note on them."""
    step, prepared = at_last_step(
        model, as_one_row([row] if isinstance(row, str) else row), NaiveBayes
    )
    step.predict_proba(prepared)  # which refuses a row that the model cannot judge
    priors = [as_term(count) / step.class_count_.sum() for count in step.class_count_]
    if isinstance(step, CategoricalNB):
        factors, note = _categories(step, prepared)
    elif isinstance(step, MultinomialNB):
        factors, note = _words(step, prepared)
    elif isinstance(step, GaussianNB):
        factors, note = _measurements(step, prepared)
    return step, prepared, [Factor("prior", None, step.class_log_prior_, priors), *factors], note


def share_term(count: Term, total: Term, n_values: int, alpha: float, is_empty: bool) -> Term:
    """The arithmetic of `smoothed_shares` for one count."""
    if alpha:
        return (count + alpha) / (total + as_term(alpha) * n_values)
    return as_term(1) / n_values if is_empty else count / total


def smoothing_note(alpha: float) -> str:
    """A sentence on what was added to the counts."""
    return f"Every count has {alpha:g} added, except in the priors." if alpha else ""


def _shares(counts: Data, totals: Data, n_values: int, alpha: float) -> list[Term]:
    return [
        share_term(as_term(count), as_term(total), n_values, alpha, total == 0)
        for count, total in zip(counts, totals, strict=True)
    ]


def _categories(model: CategoricalNB, row: Data) -> tuple[list[Factor], str]:
    factors, left_out = [], []
    for at, (code,) in enumerate(model.category_codes(row)):
        name, counts = model.columns_[at], model.category_count_[at]
        if code < 0:
            left_out.append(name)
            continue
        terms = _shares(counts[:, code], counts.sum(axis=1), counts.shape[1], model.alpha_)
        logs = model.feature_log_prob_[at][:, code]
        factors.append(Factor(name, model.categories_[at][code], logs, terms))
    skipped = f"Left out, for a gap or an unseen category: {listing(left_out)}." if left_out else ""
    return factors, sentences(smoothing_note(model.alpha_), skipped)


def _words(model: MultinomialNB, row: Data) -> tuple[list[Factor], str]:
    times, totals = model.match_features(row)[0], model.feature_count_.sum(axis=1)
    factors = []
    for at in np.flatnonzero(times):
        terms = _shares(model.feature_count_[:, at], totals, len(times), model.alpha_)
        logs = times[at] * model.feature_log_prob_[:, at]
        factor = Factor(model.columns_[at], times[at], logs, terms)
        if times[at] != 1:
            factor.terms = [term ** times[at] for term in terms]
            factor.log_terms = [times[at] * term for term in factor.log_terms]
        factors.append(factor)
    meaning = "A value is how often the row has that word. Only words seen in training count."
    return factors, sentences(meaning, smoothing_note(model.alpha_))


def _measurements(model: GaussianNB, row: Data) -> tuple[list[Factor], str]:
    values, factors = model.match_features(row)[0], []
    for at in np.flatnonzero(model.varies_):
        x, means, variances = values[at], model.theta_[:, at], model.var_[:, at]
        factor = Factor(model.columns_[at], x, log_density(x, means, variances), [])
        for mean, variance in zip(means, variances, strict=True):
            exponent = -((as_term(x) - mean) ** 2) / (as_term(2) * variance)
            width = apply("root", 2 * PI * variance)
            factor.terms.append(apply("exp", exponent) / width)
            factor.log_terms.append(exponent - apply("ln", width))
        factors.append(factor)
    divisor = "n - 1" if model.ddof_ else "n"
    return (
        factors,
        f"A likelihood is the height of a bell curve, whose variance divides by {divisor}.",
    )
