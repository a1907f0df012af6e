import pytest

from gabp.cases.embankment import paper
from gabp.yours.design.examples import EXAMPLES, FOOTING
from gabp.yours.design.problem_file import read_problem

EMBANKMENT = EXAMPLES / "embankment.toml"


def edited(source, old, new, folder):
    text = source.read_text(encoding="utf-8")
    assert old in text
    (folder / "mine.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder / "mine.toml"


def test_the_embankments_file_is_the_papers_problem():
    file = read_problem(EMBANKMENT)
    assert file.arguments["bounds"] == paper.bounds()
    for _, scheme in paper.schemes().iterrows():
        assert file.problem.cost(scheme[paper.INPUTS].to_dict()) == pytest.approx(
            scheme["cost"], abs=0.01
        )
    ends = [low or high for low, high in file.arguments["limits"].values()]
    assert ends == [low or high for low, high in paper.limits().values()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_kind_of_variable_is_read(encoding, tmp_path):
    lines = [
        'cost = "t * `Ø bar` * grade * n * H"',
        "[variables]",
        "t = { min = 0.1, max = 0.45, step = 0.1 }",
        '"Ø bar" = { choices = [12, 16] }',
        "grade = { choices = { S235 = 1, S355 = 1.5 } }",
        "n = { min = 1, max = 9, whole = true }",
        "H = 10",
        "[limits]",
        "sway = { min = -1, max = 1 }",
    ]
    (tmp_path / "p.toml").write_bytes("\r\n".join(lines).encode(encoding))
    file = read_problem(tmp_path / "p.toml")
    assert file.arguments["choices"]["t"] == [0.1, 0.2, 0.3, 0.4]
    assert file.problem.names == ["t", "Ø bar", "grade", "n", "H"]
    assert file.problem.cost({"t": 0.5, "Ø bar": 12, "grade": "S355", "n": 2, "H": 10}) == 180


@pytest.mark.parametrize(
    ("source", "old", "new", "cause"),
    [
        (FOOTING, "[limits]", "[limit]", "no key 'limit'. Did you mean limits"),
        (FOOTING, "max = 25", "maximum = 25", "in settlement_mm, .* Did you mean max"),
        (FOOTING, "batch", "batches", "Did you mean batch"),
        (FOOTING, "batch = 4", "batch = 0", "batch must be a whole number from 1"),
        (FOOTING, "max = 1.2", "max = 1,2", "not valid TOML.*line 20"),
        (FOOTING, "max = 25", 'max = "25 mm"', "no quotes or unit"),
        (FOOTING, "max = 25", "max = nan", "finite number"),
        (FOOTING, "min = 0.3", "min = 3", "min of thickness_m, 3, is above"),
        (FOOTING, "min = 0.3, ", "", "needs both ends"),
        (FOOTING, "min = 0.3,", "min = 0.3, step = 1e-9,", "1 to 10,000 steps"),
        (FOOTING, "{ min = 0.3, max = 1.2 }", "[0.3, 1.2]", "write the variable thickness_m as"),
        (FOOTING, "{ min = 0.3, max = 1.2 }", '{ choices = ["a"] }', "Give each a number"),
        (FOOTING, "{ max = 25 }", "25", "write the limit on settlement_mm"),
        (FOOTING, "bending_ratio", "bars", "bars is a variable"),
        (FOOTING, "bending_ratio", "Cost", "gabp writes itself"),
        (FOOTING, "batch = 4", 'simulator = "pit"', "belongs above the first"),
        (FOOTING, "* bars", "* bar", "no variable or constant 'bar'. Did you mean bars"),
        (FOOTING, "* bars", "* settlement_mm", "but no output"),
        (FOOTING, "* bars", "* 9^9^9", "not a finite number within"),
        (EMBANKMENT, '"embankment"', '"flac"', "no built-in simulator 'flac'"),
        (EMBANKMENT, "[variables]", "[variables]\nheight_m = 30", "site only.*'height_m'"),
        (EMBANKMENT, "[constants]", "[constants]\nheight_m = 30", "constant height_m.*site only"),
        (EMBANKMENT, "\ninterface_friction_deg", "\n#", "also needs interface_friction_deg"),
        (EMBANKMENT, "max = 1.2", "max = 120", "thickness_m from 0.2 to 2 only"),
        (EMBANKMENT, "min = -72", "max = 72", "Write vertical_mm = { min = -72 }"),
        (EMBANKMENT, "safety_factor", "FoS", "no output 'FoS'"),
    ],
    ids=lambda value: getattr(value, "stem", None),
)
def test_a_slip_is_refused_with_its_cause(source, old, new, cause, tmp_path):
    with pytest.raises(ValueError, match=f"^mine.toml.*{cause}"):
        read_problem(edited(source, old, new, tmp_path))


def test_the_manuals_problem_is_valid(root, tmp_path):
    page = (root / "docs/design.md").read_text(encoding="utf-8")
    (tmp_path / "wall.toml").write_text(page.split("```toml")[1].split("```")[0], encoding="utf-8")
    assert read_problem(tmp_path / "wall.toml").problem.outputs == ["safety_factor", "sway_mm"]
