"""A Gaussian mixture: bell-shaped clouds, fitted to rows without labels."""

import warnings

import numpy as np

from workings.core.checks import check_squarable
from workings.core.estimator import Estimator
from workings.core.progress import progress
from workings.core.settings import check_number, check_whole
from workings.core.ties import first_highest
from workings.methods.k_means.model import KMeans, check_distinct
from workings.methods.mixtures.formulas import Clouds, expectation, maximization
from workings.methods.mixtures.given_clouds import as_covariances, as_means, as_weights
from workings.prepare.scaling import mean_and_sd
from workings.tables.arrays import Data, Floats, Ints
from workings.tables.formatting import counted, format_number, listing, sentences
from workings.tables.worked_table import WorkedTable

K_MEANS_STARTS = 3
FLAT = 1e-12  # a variance below this share of the columns' own is only rounding
EMPTY = 1e-100  # a cloud whose shares add up to less has no rows


class GaussianMixture(Estimator):
    """Describe rows as a mix of bell-shaped clouds, each with its own center, size and tilt.

    EM shares every row out among the clouds, refits each cloud to its shares, and repeats. That
    climbs to a local maximum of the likelihood. It starts from k-means on the scaled columns,
    unless you give the means. Clouds are numbered from 0.

    Args:
        n_components: The number of clouds.
        means_init: Starting means, with a row for each cloud.
        covariances_init: With `means_init`, each cloud's starting variance or covariance matrix.
            By default, that of all the rows. scikit-learn takes their inverses instead.
        weights_init: With `means_init`, the starting weights. By default they are equal.
        max_iter: The most steps.
        tol: It stops once a step raises the mean log-likelihood by less than this.
        reg_covar: This share of each column's variance is added to every cloud's, so that none
            can shrink to a point. scikit-learn adds the number itself, whatever the units.
        random_state: The seed of the k-means start.

    Attributes:
        weights_: Each cloud's share of all the rows.
        means_: Each cloud's center.
        covariances_: Each cloud's covariance matrix.
        n_iter_: The number of steps taken.
        converged_: Whether it stopped because the steps had become small.
        history_: The clouds at the start and after each step.
        log_likelihoods_: The mean log-likelihood of a row, at the start and after each step.

    Examples:
        >>> model = GaussianMixture(2, means_init=[0, 9]).fit([1, 2, 3, 11, 12, 13])
        >>> model.means_.round(3).tolist(), model.predict_proba([7]).round(2).tolist()
        ([[2.0], [12.0]], [[0.5, 0.5]])
    """

    role = "clusterer"

    def __init__(
        self,
        n_components: int = 1,
        means_init: Data = None,
        covariances_init: Data = None,
        weights_init: Data = None,
        max_iter: int = 1000,
        tol: float = 1e-6,
        reg_covar: float = 1e-6,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.means_init = means_init
        self.covariances_init = covariances_init
        self.weights_init = weights_init
        self.max_iter = max_iter
        self.tol = tol
        self.reg_covar = reg_covar
        self.random_state = random_state

    def learn(self, X: Data, y: Data) -> None:
        check_whole("n_components", self.n_components)
        check_whole("max_iter", self.max_iter)
        check_number("tol", self.tol, low=0)
        check_number("reg_covar", self.reg_covar, low=0)
        features = self.learn_features(X)
        check_squarable(features)
        check_distinct(features, self.n_components, "n_components")
        center, sd = mean_and_sd(features)
        self.units_ = np.where(sd > 0, sd, np.maximum(np.abs(center), 1))
        columns = np.ascontiguousarray(features.T)
        whole = maximization(columns, np.ones((1, len(features)))).covariances
        self._climb(columns, self._start(columns, center, whole))
        self.weights_, self.means_, self.covariances_ = self.history_[-1]
        is_flatter = self._flat_directions(self.covariances_ - self._floor())
        self.collapsed_ = np.flatnonzero(is_flatter > self._flat_directions(whole))
        if self._cautions():
            warnings.warn(self._cautions(), stacklevel=3)

    def predict_proba(self, X: Data) -> Floats:
        """Each cloud's share of each row, also called its responsibility."""
        return self._expectation(X)[0].T

    def predict(self, X: Data) -> Ints:
        """The cloud with the largest share of each row. Of equal ones, the first."""
        return first_highest(self.predict_proba(X))

    def fit_predict(self, X: Data, y: Data = None) -> Ints:
        """Fit the clouds, and give each row's."""
        return self.fit(X).predict(X)

    def score_samples(self, X: Data) -> Floats:
        """The log of the mixture's density at each row. A stranger gets a low one."""
        return self._expectation(X)[1]

    def score(self, X: Data, y: Data = None) -> float:
        """The mean log-likelihood of a row. Higher is better."""
        return float(self.score_samples(X).mean())

    def bic(self, X: Data) -> float:
        """Minus twice the log-likelihood, plus log(rows) for each number learned. Lower wins."""
        logs = self.score_samples(X)
        k, d = self.means_.shape
        n_learned = (k - 1) + k * d + k * d * (d + 1) // 2
        return float(-2 * logs.sum() + n_learned * np.log(len(logs)))

    def describe(self) -> str:
        k, sds = len(self.weights_), np.sqrt(np.diagonal(self.covariances_, axis1=1, axis2=2))
        columns = [("cloud", np.arange(k)), ("weight", self.weights_)]
        for name, mean, sd in zip(self.columns_, self.means_.T, sds.T, strict=True):
            columns += [(f"mean {name}", mean), (f"sd {name}", sd)]
        return (
            f"{counted(k, 'cloud')} after {counted(self.n_iter_, 'step')}, with a mean "
            f"log-likelihood of {format_number(self.log_likelihoods_[-1])}:\n"
            f"{WorkedTable(columns, note=self._cautions())}"
        )

    def _expectation(self, X: Data) -> tuple[Floats, Floats]:
        features = self.match_features(X)
        check_squarable(features)
        return expectation(np.ascontiguousarray(features.T), self.history_[-1])

    def _start(self, columns: Floats, center: Floats, whole: Floats) -> Clouds:
        k = self.n_components
        if self.means_init is None:
            if self.covariances_init is not None or self.weights_init is not None:
                raise ValueError(
                    "covariances_init and weights_init describe the clouds of means_init, "
                    "which is None. Give the starting means too."
                )
            k_means = KMeans(k, K_MEANS_STARTS, self.random_state)
            clusters = k_means.fit_predict((columns.T - center) / self.units_)
            return self._refitted(columns, np.eye(k)[:, clusters])
        means = as_means(self.means_init, "means_init", self)
        if len(means) != k:
            raise ValueError(
                f"means_init holds {counted(len(means), 'mean')}, but n_components is {k}. "
                "Give one row for each cloud."
            )
        if self.covariances_init is None:
            spreads = self._floored(whole.repeat(k, axis=0))
        else:
            spreads = as_covariances(self.covariances_init, "covariances_init", *means.shape)
        return Clouds(as_weights(self.weights_init, "weights_init", k), means, spreads)

    def _climb(self, columns: Floats, clouds: Clouds) -> None:
        """Take EM steps until the likelihood stops rising."""
        shares, logs = expectation(columns, clouds)
        self.history_, likelihoods = [clouds], [logs.mean()]
        for _ in progress(range(self.max_iter), "EM steps"):
            clouds = self._refitted(columns, shares)
            shares, logs = expectation(columns, clouds)
            self.history_.append(clouds)
            likelihoods.append(logs.mean())
            self.converged_ = bool(abs(likelihoods[-1] - likelihoods[-2]) < self.tol)
            if self.converged_:
                break
        self.n_iter_, self.log_likelihoods_ = len(likelihoods) - 1, np.array(likelihoods)

    def _refitted(self, columns: Floats, shares: Floats) -> Clouds:
        sizes = shares.sum(axis=1)
        if sizes.min() < EMPTY:
            raise ValueError(
                f"Cloud {sizes.argmin()} is so far from every row that it gets no share of any. "
                "Start it nearer to the rows or wider, or lower n_components."
            )
        weights, means, covariances = maximization(columns, shares)
        return Clouds(weights, means, self._floored(covariances))

    def _floor(self) -> Floats:
        return np.diag(self.reg_covar * self.units_**2)

    def _floored(self, covariances: Floats) -> Floats:
        floored = covariances + self._floor()
        if self.reg_covar <= FLAT and self._flat_directions(floored).any():
            raise ValueError(
                "A cloud has no spread left in some direction, so its density is infinite. "
                f"Raise reg_covar from {self.reg_covar:g}, or lower n_components."
            )
        return floored

    def _flat_directions(self, covariances: Floats) -> Ints:
        """For each cloud, the number of directions in which it has no spread."""
        scaled = covariances / np.outer(self.units_, self.units_)
        return np.sum(np.linalg.eigvalsh(scaled) < FLAT, axis=-1)

    def _cautions(self) -> str:
        unfinished = (
            f"The likelihood was still changing after {counted(self.n_iter_, 'step')}. "
            "Raise max_iter to let EM finish."
        )
        collapsed = (
            f"{'Cloud' if len(self.collapsed_) == 1 else 'Clouds'} "
            f"{listing(self.collapsed_.tolist())} collapsed onto rows that have no spread in some "
            "direction, so the likelihood is too high to trust. Try fewer clouds, or leave out "
            "columns that take only a few values."
            if len(self.collapsed_)
            else ""
        )
        return sentences("" if self.converged_ else unfinished, collapsed)
