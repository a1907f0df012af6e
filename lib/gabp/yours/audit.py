"""Auditing a table in a file, and wording the result."""

from pathlib import Path

from gabp.evaluate.audit import Audit, Finding, audit_table
from gabp.files.printed.columns import read_raw_columns
from gabp.files.printed.digits import as_text
from gabp.files.printed.turning import turned
from gabp.files.tables.marks import check_decimal_option


def audit_file(
    path: Path,
    sheet: str | None = None,
    *,
    n: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Audit:
    """Audit a CSV file or workbook, whose metrics may head its columns or its rows."""
    check_decimal_option(decimal)
    try:
        columns, separator, notes = read_raw_columns(path, sheet, encoding)
        audit = audit_table(as_text(columns, decimal, separator), n)
        if not audit.tested and (other_way := turned(columns)):
            audit = audit_table(as_text(other_way, decimal, separator), n)
            notes.append("The metrics run down the table, so its rows were read as columns.")
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    audit.notes[:0] = notes
    return audit


def report(audit: Audit) -> str:
    """The findings, then what was and was not checked, then the verdict if there is one."""
    paragraphs = [_finding("Cannot be true", finding) for finding in audit.impossible]
    paragraphs += [_finding("Suspicious", finding) for finding in audit.suspicious]
    read = [
        name if name == kind else f"{name} as {kind}" for name, kind in audit.recognised.items()
    ]
    lists = {
        "Read": read,
        "Labels": audit.labels,
        "Not recognised": audit.unrecognised,
        "Checked": [f"{rule} ({count})" for rule, count in audit.checked.items()],
    }
    scope = [f"{title}: {', '.join(items)}." for title, items in lists.items() if items]
    paragraphs.append("\n".join(scope + audit.notes))
    if audit.tested:
        paragraphs.append(_verdict(audit))
    return "\n\n".join(paragraphs)


def _finding(title: str, finding: Finding) -> str:
    lines = [f"{title}: {finding.row}: expected {finding.rule}", finding.arithmetic]
    lines += [f"- {explanation}" for explanation in finding.explanations]
    return "\n  ".join(lines)


def _verdict(audit: Audit) -> str:
    impossible, suspicious = len(audit.impossible), len(audit.suspicious)
    tally = (
        f"Checks: {audit.checked.total():,}. Impossible: {impossible}. Suspicious: {suspicious}."
    )
    if impossible:
        return f"{tally} A misprint or a wrong heading would be enough."
    if suspicious:
        return f"{tally} What is suspicious may still be true."
    return f"{tally} This does not prove the numbers right."
