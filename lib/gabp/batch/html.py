"""Notebooks as web pages that need no script and no network."""

from typing import Any

from jinja2 import Environment, PackageLoader
from latex2mathml.converter import convert as mathml
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with equations as MathML, which browsers draw unaided."""

    def inline_math(self, body: str) -> str:
        return mathml(body)

    def block_math(self, body: str) -> str:
        return mathml(body, display="block")


def _markdown(text: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(
        text
    )


_TEMPLATES = Environment(loader=PackageLoader("gabp.batch"), autoescape=True, trim_blocks=True)
_TEMPLATES.filters["markdown"] = _markdown
_TEMPLATES.filters["python"] = lambda code: highlight(code, PythonLexer(), HtmlFormatter())
_TEMPLATES.globals["code_style"] = HtmlFormatter().get_style_defs(".highlight")


def render(template: str, **values: Any) -> str:
    """Fill one of the pages in ``templates/``."""
    return _TEMPLATES.get_template(template).render(**values)


def notebook_html(
    notebook: NotebookNode, title: str, *, code: bool = True, links: dict[str, str] | None = None
) -> str:
    """Return an executed notebook as one page, with or without its code, under a bar of links."""
    return render("notebook.html", cells=notebook.cells, title=title, code=code, links=links)
