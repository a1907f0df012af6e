"""``methods.md``: what was done, told from the objects that did it."""

import hashlib
import platform
import re
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from sklearn.pipeline import Pipeline

from gabp.files.tables.table import Table
from gabp.learn.ga_bp import GABPRegressor
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogTarget
from gabp.learn.restarts import RandomRestarts
from gabp.learn.searches import DifferentialEvolution, GeneticStart, WithBudget, random_search
from gabp.wording import listed
from gabp.yours.companions import CLOSE
from gabp.yours.selection import LEFT_OUT
from gabp.yours.study.explaining import BACKGROUND_ROWS, EXPLAINED_ROWS, SUBSETS
from gabp.yours.study.networks import INNER_FOLDS, STARTS, inside
from gabp.yours.study.ratios import unsafe_words
from gabp.yours.study.results import Results
from gabp.yours.study.summary import network_shape
from gabp.yours.study.verdict import PLAIN, ga_verdict

PACKAGES = ("gabp", "numpy", "scipy", "pandas", "scikit-learn", "numba", "shap")
TRAINERS = {
    "lm": "the Levenberg-Marquardt method",
    "br": "Bayesian regularisation",
    "cgf": "Fletcher-Reeves conjugate gradients",
}
OTHER_MODELS = {
    "Auto": "gabp's blend of several kinds of model, weighted by an inner cross-validation",
    "GP": "a Gaussian process with a length scale for each input, on at most 1,000 rows",
    "RF": "a random forest",
    "DT": "a decision tree",
    "GBM": "gradient boosting",
    "LR": "linear regression",
    "GR": "gamma regression",
}


def plain(text: object) -> str:
    r"""Return a user's text on one line, so that Markdown shows it as it is.

    >>> print(plain("f_c [MPa] <b> $x$"))
    f\_c \[MPa\] \<b\> \$x\$
    """
    return re.sub(r"[\\`*_\[\]<>#|$&~^@]", r"\\\g<0>", " ".join(str(text).split()))


def methods_text(
    table: Table,
    results: Results,
    name: str,
    model: Pipeline,
    sizes: Sequence[int],
    unsafe: str,
    seed: int,
) -> str:
    """Describe the study. ``model`` is the final network, and ``sizes`` were tried for it."""
    sections = {
        "Data": _data(table, results),
        "Validation": _validation(results),
        "Networks": _networks(results, model, sizes),
        "Starting weights": _starts(results),
        "Other models": _other_models(results),
        "Scores and comparisons": _comparisons(results, unsafe),
        "The final network": _final(name, model),
        "Software": _software(seed),
    }
    parts = [f"## {title}\n\n" + "\n\n".join(texts) for title, texts in sections.items() if texts]
    return "# Methods\n\n" + "\n\n".join(parts) + "\n"


def _data(table: Table, results: Results) -> list[str]:
    study = results.study
    sheet = f", sheet {plain(table.sheet)}" if table.sheet else ""
    texts = [
        f"The data were read from {plain(table.path.name)}{sheet} "
        f"(SHA-256 `{hashlib.sha256(table.path.read_bytes()).hexdigest()}`). "
        f"Of its {len(table):,} rows, {len(study.y):,} had a value of the target, "
        f"{plain(results.measured.name)}, and were used. "
        f"The inputs were {listed([plain(name) for name in study.X])}."
    ]
    left = study.columns.loc[study.columns["role"] == LEFT_OUT, "detail"]
    if len(left):
        texts.append("These columns were not inputs:")
        texts.append("\n".join(f"- Column {plain(n)}: {plain(why)}." for n, why in left.items()))
    return texts


def _validation(results: Results) -> list[str]:
    study, repeats = results.study, len(results.repeats)
    together = "The rows were dealt at random, except that duplicates shared a fold."
    if study.groups is not None:
        named = study.columns.index[study.columns["role"] == "group"]
        source = f"named by {plain(named[0])}" if len(named) else "inferred from the inputs"
        together = (
            f"The rows form {study.groups.nunique(dropna=False)} series, {source}. A series was "
            "always held out whole, with any row that repeats one of its own. For comparison, "
            "the final network's procedure was also scored on one repeat of random folds."
        )
    return [
        f"The models were scored by {len(results.trials) // repeats}-fold cross-validation, run "
        f"{'once' if repeats == 1 else f'{repeats} times'}, which gave {len(results.trials)} "
        f"splits. {together} All models had the same splits. Every scaling, transformation and "
        "choice of size was fitted within each split, on its training rows alone. Only the "
        "screening of columns and the grouping of rows saw the whole table."
    ]


def _networks(results: Results, model: Pipeline, sizes: Sequence[int]) -> list[str]:
    networks = [inside(trial.networks[PLAIN]) for trial in results.trials]
    network = networks[0]
    low, high = network.scale_range
    stop = ""
    if network.validation_fraction and network.trainer != "br":
        stop = (
            f" A random {100 * network.validation_fraction:g} % of the training rows were held "
            f"back, and training stopped after {network.patience} epochs with no lower error on "
            "them."
        )
    trainer = TRAINERS.get(network.trainer, f"gradient descent with momentum ({network.trainer})")
    training = (
        f"Each network had one hidden layer of {network.activation} units and a {network.output} "
        f"output. Inputs and target were scaled onto [{low:g}, {high:g}]. Training was by "
        f"{trainer}, for at most {network.max_epochs:,} epochs.{stop}"
    )
    size = f"The hidden size was fixed beforehand at {sizes[0]}."
    if len(sizes) > 1:
        chosen = sorted(network.hidden for network in networks)
        size = (
            f"In each split, the hidden size was that with which plain BP had the lowest mean RMSE "
            f"in a cross-validation of up to {INNER_FOLDS} folds within the training rows, taking "
            f"the median of {STARTS} starts on each fold. All the networks then used that size. "
            f"It ran from {min(chosen)} to {max(chosen)} units, and was most often "
            f"{Counter(chosen).most_common(1)[0][0]}. For the "
            f"final network, the sizes tried were {listed(sizes)}."
        )
    return [" ".join([*_preparation(results, model), training]), size]


def _preparation(results: Results, model: Pipeline) -> list[str]:
    X, steps, texts = results.study.X, model.named_steps, []
    if X.select_dtypes(exclude="number").shape[1]:
        texts.append("Text inputs were coded as indicators of their categories.")
    if X.select_dtypes("number").isna().any(axis=None):
        texts.append("A missing number took the training median, and an indicator marked it.")
    if "loginputs" in steps:
        texts.append("The networks took the logarithm of each input that suits one.")
    if isinstance(model[-1], LogTarget):
        texts.append("They were fitted to the target's logarithm, and scored in its own units.")
    if pca := steps.get("principalcomponents"):
        texts.append(
            "Their inputs were standardised, and reduced to the principal components that hold "
            f"{100 * pca.share:g} % of the variance."
        )
    return texts


def _start(network: Any) -> str:
    if isinstance(network, RandomRestarts):
        return (
            "one Nguyen-Widrow start after another, each trained in full, until "
            f"{network.evaluations:,} evaluations were spent; the one with the lowest error on the "
            "rows held back was kept"
        )
    if isinstance(network, KFoldStart):
        text = f"the best of {network.folds} networks, each trained without one inner fold"
        if isinstance(network.estimator, GABPRegressor):
            text += f", and then {network.estimator.generations} generations of the GA around it"
        return f"{text}. This start was not held to the budget"
    if isinstance(network.init, WithBudget):
        budget = f"{network.init.evaluations:,}"
        return f"the best of {budget} sets of weights tried by {_search(network.init.start)}"
    names = {"nguyen-widrow": "one Nguyen-Widrow start", "uniform": "one draw from [-1, 1]"}
    return names[network.init] if isinstance(network.init, str) else "a start of our own"


def _search(start: Any) -> str:
    if isinstance(start, GeneticStart):
        ga = start.algorithm
        return (
            f"a genetic algorithm within [-1, 1] ({ga.coding} coding, population {ga.population}, "
            f"{ga.generations} generations, {ga.selection} selection, crossover {ga.crossover:g}, "
            f"mutation {ga.mutation:g})"
        )
    if isinstance(start, DifferentialEvolution):
        return f"SciPy's differential evolution within [-1, 1] (population {start.population})"
    if start is random_search:
        return "drawing at random from [-1, 1]"
    return f"the optimiser {plain(getattr(start, '__name__', type(start).__name__))}"


def _starts(results: Results) -> list[str]:
    spent = results.costs()["mean evaluations"]
    items = [
        f"- {plain(name)}: {_start(inside(model))}. With training, a fit took {spent[name]:,} "
        "evaluations on average."
        for name, model in results.trials[0].networks.items()
    ]
    return [
        "The networks differed only in their starting weights. Cost was counted in evaluations: "
        "runs of a network over its training rows, with or without derivatives. A search judged "
        "weights by the untrained network's RMSE on those rows.",
        "\n".join(items),
    ]


def _other_models(results: Results) -> list[str]:
    others = results.trials[0].predicted.columns.drop(results.networks)
    items = [f"- {plain(name)}: {OTHER_MODELS.get(name, 'a model of our own')}." for name in others]
    texts = []
    if items:
        texts = [
            "These were not tuned, and took the inputs as the table has them.",
            "\n".join(items),
        ]
    if results.rivals:
        texts.append(
            f"The predictions in {listed([plain(name) for name in results.rivals])} came with the "
            "table, and were scored as they stand."
        )
    return texts


def _comparisons(results: Results, unsafe: str) -> list[str]:
    return [
        "In each repeat every row was predicted once, by models that had not seen it. The metrics "
        "were computed over all those predictions, and averaged over the repeats. RRMSE divides by "
        "the sum of the measured values, and U95 is √(1.96 (SD² + RMSE²)); both differ from their "
        "usual forms. The rank score adds up a model's places on 13 metrics. A prediction "
        f"{unsafe_words(results.measured, unsafe)} was counted as unsafe.",
        "Two models were compared by the geometric mean, over the splits, of the ratio of their "
        "test RMSE. Splits with the same test rows counted once. The 95 % interval is Student's on "
        "the ratio's logarithm, with Nadeau and Bengio's correction for overlapping splits: the "
        f"variance of the mean of J splits is s² (1/J + {results.test_over_training:.3g}). No "
        "correction was made for the number of comparisons.",
        ga_verdict(results),
    ]


def _final(name: str, model: Pipeline) -> list[str]:
    return [
        f"One {plain(name)} network, of shape {network_shape(model)}, was then fitted by the same "
        "procedure to all the rows. The held-out scores are those of that procedure: no row was "
        "left to test this network itself. Its effect curves are partial dependences, except "
        f"that inputs with a rank correlation beyond ±{CLOSE} were moved together. "
        "Its SHAP "
        f"values are Kernel SHAP's, for up to {EXPLAINED_ROWS} random rows against a background of "
        f"up to {BACKGROUND_ROWS}, from up to {SUBSETS} subsets of the inputs."
    ]


def _software(seed: int) -> list[str]:
    versions = [f"{package} {version(package)}" for package in PACKAGES]
    python = f"Python {platform.python_version()}"
    return [f"The seed was {seed}. The study ran on {python}, with {listed(versions)}."]
