"""Print constraints.txt with each direct dependency moved down to its lower bound."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]

project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
lower_bounds = {
    canonicalize_name(requirement.name): clause.version
    for requirement in map(Requirement, project["dependencies"])
    for clause in requirement.specifier
    if clause.operator == ">="
}
for name, version in lower_bounds.items():
    print(f"{name}=={version}")

for pin in (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines():
    name = canonicalize_name(pin.partition("==")[0])
    if name not in lower_bounds and name != "llvmlite":  # each numba needs its own llvmlite
        print(pin)
