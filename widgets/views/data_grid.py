"""A data grid as an HTML table."""

from collections.abc import Sequence

import htpy as h
from markupsafe import Markup, escape

from widgets.framework.figures import Cell, DataGrid
from widgets.views.dataframes import cell_text, csv_text
from widgets.views.links import Link, linked

SHORT_CELL = 16  # characters; a table of such cells is a grid of figures, and is centred
SHORT_HEAD = 9  # characters; row heads such as "12–15" never wrap
WORDY_ROW = 80  # characters; a table with a longer row becomes a list on a phone
WORDY_COLUMN = 20  # characters; so does one with two columns as long as this, and a third besides


def grid_html(grid: DataGrid, link: Link) -> h.Element:
    # Joined as text: a table can have a thousand cells, and is drawn on every keystroke.
    head = "".join(f'<th scope="col">{name}</th>' if name else "<td></td>" for name in map(escape, grid.columns))
    body = "".join(
        f'<tr><th scope="row">{first}</th><td>{"</td><td>".join(rest)}</td></tr>'
        if rest
        else f"<tr><td>{first}</td></tr>"
        for first, *rest in cells_html(grid, link)
    )
    return framed(grid, Markup(f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"))


def pandas_html(grid: DataGrid, link: Link) -> h.Element:
    """A chapter's table, laid out by pandas."""
    from pandas import DataFrame, Index

    rows = [[str(cell) for cell in row] for row in cells_html(grid, link)]
    corner, *names = (str(escape(name)) for name in grid.columns)
    frame = DataFrame([row[1:] for row in rows], [row[0] for row in rows], Index(names, name=corner))
    html = "".join(line.strip() for line in frame.to_html(escape=False, border=0).splitlines())
    return framed(grid, Markup(html.replace(' style="text-align: right;"', "").replace("<th></th>", "<td></td>")))


def cells_html(grid: DataGrid, link: Link) -> list[list[str]]:
    rows = [[_cell(cell, link) for cell in row] for row in grid.rows]
    if grid.lit_row is not None and 0 <= grid.lit_row < len(rows):
        rows[grid.lit_row][0] = f'<mark class="rb-lit-row">{rows[grid.lit_row][0]}</mark>'
    if len(grid.columns) > 2 and is_wordy(_texts(grid)):
        for row in rows:
            row[1:] = (cell and f"{label(name)}{cell}" for name, cell in zip(grid.columns[1:], row[1:], strict=True))
    return rows


def is_wordy(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a phone would squeeze these rows to a word or two a line."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    long = sum(width >= WORDY_COLUMN for width in widths)
    return long > 0 and len(widths) > 1 and (sum(widths) > WORDY_ROW or (long > 1 and len(widths) > 2))


def label(column: str) -> str:
    """Opens a cell, and shows its column's name only while the table is set as a list."""
    return f'<span data-column="{escape(column)}"></span>'


def framed(grid: DataGrid, html: Markup) -> h.Element:
    """Give a table its title, room to scroll and its download."""
    texts = _texts(grid)
    wordy = is_wordy(texts)
    compact = not wordy and all(len(cell) <= SHORT_CELL for row in texts for cell in row[1:])
    short_heads = all(len(row[0]) <= SHORT_HEAD for row in texts)
    classes = {"rb-table": True, "rb-grid": compact, "rb-wordy": wordy, "rb-short-heads": short_heads}
    scroller = h.div(class_=classes, tabindex="0", role="group", aria_label=grid.title or "Table")[html]
    return titled(grid.title, [scroller, _download(grid) if grid.download else None], grid.folded)


def titled(title: str, content: h.Node, folded: bool = False) -> h.Element:
    if folded:
        return h.details(class_="rb-figure rb-fold")[h.summary[title], content]
    return h.figure(class_="rb-figure")[title and h.figcaption(class_="rb-title")[title], content]


def _texts(grid: DataGrid) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in grid.rows]


def _cell(cell: str | int | Cell, link: Link) -> str:
    if not isinstance(cell, Cell):
        return escape(cell_text(cell))
    html: str = linked(cell.text, cell.rule, link)
    if cell.tone != "plain":
        html = f'<span class="rb-{cell.tone}">{html}</span>'
    return f'<mark class="rb-lit">{html}</mark>' if cell.lit else html


def _download(grid: DataGrid) -> h.Element:
    from binascii import b2a_base64

    # The byte-order mark tells Excel that the file is UTF-8.
    data = b2a_base64(f"\ufeff{csv_text(grid)}".encode(errors="replace"), newline=False).decode()
    name = grid.download.removesuffix(".csv") + ".csv"
    return h.a(class_="rb-download", href=f"data:text/csv;charset=utf-8;base64,{data}", download=name)[
        "Download as CSV"
    ]
