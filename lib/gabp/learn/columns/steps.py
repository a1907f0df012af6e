"""Which parts of a composed model are given the user's own columns."""

from typing import Any

from sklearn.pipeline import Pipeline


def steps_of(pipeline: Pipeline) -> list[tuple[str, Any]]:
    """The named steps that do something."""
    return [(name, step) for name, step in pipeline.steps if step not in (None, "passthrough")]


def first_step(model: Any) -> Any:
    """The innermost estimator that is given the inputs as they are."""
    if isinstance(model, Pipeline):
        return first_step(steps_of(model)[0][1])
    return first_step(model.estimator_) if hasattr(model, "estimator_") else model


def last_step(model: Any) -> Any:
    """The estimator that is given the targets: the model itself, unless it is a Pipeline."""
    return last_step(model[-1]) if isinstance(model, Pipeline) else model
