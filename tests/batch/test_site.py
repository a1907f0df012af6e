import re
import shutil

from gabp.batch.site import write_site


def test_the_site_shows_all_62_exhibits_and_no_link_is_broken(root, tmp_path):
    for folder in ("figures", "notebooks"):
        shutil.copytree(root / folder, tmp_path / folder)
    site = write_site(tmp_path).parent
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    assert len(pages) == 8
    assert len(re.findall(r'<figure id="\w+-(?:table|figure)_\d\d"', pages["gallery.html"])) == 62
    assert "<math" in pages["torsion.html"]
    for name, page in pages.items():
        assert "<script" not in page
        for link in re.findall(r'(?:href|src)="(?!https:|data:|#)([^"#]+)', page):
            assert (site / link).is_file(), (name, link)
