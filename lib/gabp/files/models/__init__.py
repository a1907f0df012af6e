"""Model files: versioned JSON with everything needed to predict, and nothing that runs.

The keys under "model" are the fields of the dataclasses that make up a fitted model. Renaming or
reinterpreting such a field therefore changes the format, and needs a new version and an upgrade
from the old ones.
"""

from pathlib import Path
from typing import Any

import msgspec

from gabp.files.models.contents import Contents
from gabp.files.models.document import read_document, write_document
from gabp.files.models.version_1 import upgrade


def save_model(model: Any, path: str | Path) -> None:
    """Save a fitted `AutoRegressor`, or a network with the steps around it.

    A network is a `BPRegressor` or `GABPRegressor`. It may be inside `KFoldStart`,
    `RandomRestarts` or `LogTarget`, and may end a Pipeline of `Encoder`, `LogInputs` and
    `PrincipalComponents`.
    """
    body = msgspec.to_builtins(Contents.of(model), enc_hook=lambda array: array.tolist())
    write_document(path, body)


def load_model(path: str | Path) -> Any:
    """Return the saved estimator, which predicts as it did to the last digit.

    Raises
    ------
    ValueError
        If the file is no model file, is damaged, or comes from a newer release.
    """
    path = Path(path)
    version, body = read_document(path)
    try:
        if version == 1:
            body = upgrade(body)
        return msgspec.convert(body, Contents).restore()
    except (
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
        RecursionError,
        msgspec.MsgspecError,
    ) as error:
        raise ValueError(f"{path.name} is damaged: {error}") from error
