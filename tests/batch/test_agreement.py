import io

import pytest
from PIL import Image

from gabp.batch.agreement import difference


@pytest.mark.parametrize(
    ("new", "agrees"),
    [
        ("a,b\nx,100.001\ny,1e-9\n", True),
        ("a,b\nx,100.1\ny,0\n", False),
        ("a,b\nx,100\ny,\n", False),
        ("a,b\nz,100\ny,0\n", False),
        ("a,c\nx,100\ny,0\n", False),
        ("a,b\nx,100\n", False),
        ("", False),
    ],
)
def test_tables_agree_only_within_the_tolerance(tmp_path, new, agrees):
    (tmp_path / "t.csv").write_text("a,b\nx,100\ny,0\n", encoding="utf-8")
    assert (difference(tmp_path / "t.csv", new.encode()) is None) == agrees


@pytest.mark.parametrize(("level", "agrees"), [(250, True), (0, False)])
def test_one_pixel_of_new_ink_changes_a_picture(tmp_path, level, agrees):
    picture, file = Image.new("L", (50, 50), 255), io.BytesIO()
    picture.save(tmp_path / "p.png")
    picture.putpixel((3, 3), level)
    picture.save(file, "PNG")
    assert (difference(tmp_path / "p.png", file.getvalue()) is None) == agrees
