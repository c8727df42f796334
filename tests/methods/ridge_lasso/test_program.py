import numpy as np
import pytest

from workings import Lasso, Ridge


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("kind", "rule", "alpha"), [(Ridge, "ridge_slope", 5), (Lasso, "lasso_slope", 0.3)]
)
def test_the_fit_is_where_the_chapters_program_comes_to_rest(program, kind, rule, alpha, seed):
    rng, plain = np.random.default_rng(seed), program("penalty")
    X = rng.normal(loc=3, size=(25, 4))
    y = X @ [2, -1, 0, 0] + rng.normal(size=25)
    model = kind(alpha).fit(X, y)
    intercept, weights = plain.fit(X.T.tolist(), y.tolist(), getattr(plain, rule), alpha, 100)
    assert [model.intercept_, *model.coef_] == pytest.approx([intercept, *weights], abs=1e-8)
