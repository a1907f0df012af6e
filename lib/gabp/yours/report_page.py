"""A command's executed notebook as the page that its user reads."""

from collections.abc import Mapping

from nbformat import NotebookNode, v4

from gabp.batch.html import notebook_html


def report_page(
    notebook: NotebookNode, heading: str, subject: str, summary: str, exhibits: Mapping[str, bytes]
) -> str:
    """Put the summary at the top, and leave out the code and the parts that only teach."""
    # As an output and not as Markdown, a user's names stay text.
    opening = v4.new_code_cell(outputs=[v4.new_output("stream", text=f"{subject}\n\n{summary}")])
    body = [cell for cell in notebook.cells if "not-in-report" not in cell.metadata.get("tags", ())]
    cells = [v4.new_markdown_cell(f"# {heading}\n\n## Summary"), opening, *body]
    report = v4.new_notebook(cells=cells)
    return notebook_html(report, f"{heading}: {subject}", code=False, exhibit_files=exhibits)
