"""A sample of every format of file, and workbooks made by hand."""

import io
import zipfile
from xml.sax.saxutils import escape

from cpcompare.core.errors import InputError
from cpcompare.core.values import Mode
from cpcompare.problems import load
from cpcompare.readers.source import Source

GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{}\n</graphml>\n'
NETWORKX_HEADER = "#make.py\n# GMT Mon Mar  2 10:00:00 2026\n# \n"
LINE = "1....2...3.....4"
GRID = "1 . . .\n. 2 . .\n. 3 . .\n. . . 4\n"

# By problem and format. Every graph is a triangle with a tail, and the other samples of a problem
# agree too, as far as their formats allow.
SAMPLES = {
    "hamiltonian": {
        "graphml": GRAPHML.format(
            '<graph edgedefault="undirected">\n'
            + "".join(f'<node id="{v}"/>\n' for v in "1234")
            + "".join(f'<edge source="{u}" target="{v}"/>\n' for u, v in ("12", "13", "23", "34"))
            + "</graph>"
        ),
        "gml": "graph [\n"
        + "".join(f"node [ id {v} ]\n" for v in "1234")
        + "".join(f"edge [ source {u} target {v} ]\n" for u, v in ("12", "13", "23", "34"))
        + "]\n",
        "hcp": "TYPE: HCP\nDIMENSION: 4\nEDGE_DATA_SECTION\n1 2\n1 3\n2 3\n3 4\n-1\n",
        "dimacs": "p edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n",
        "matrix-market": "%%MatrixMarket matrix coordinate pattern\n4 4 4\n2 1\n3 1\n3 2\n4 3\n",
        "multiline-adjacency-list": "1 2\n2 {}\n3 {}\n2 1\n3 {}\n3 1\n4 {}\n4 0\n",
        "neighbours": "a: b c\nb: a c\nc: a b d\nd: c\n",
        "edge-table": "source,target\na,b\na,c\nb,c\nc,d\n",
        "adjacency-list": "1 2 3\n2 3\n3 4\n4\n",
        "matrix": "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n",
        "pairs": "[(1, 2), (1, 3),\n (2, 3), (3, 4)]\n",
        "counted-edges": "4 4\n1 2\n1 3\n2 3\n3 4\n",
        "edge-list": "1 2\n1 3\n2 3\n3 4\n",
    },
    "knapsack": {
        "pisinger": "k\nn 2\nc 10\nz 6\n1,5,4,0\n2,6,7,1\n",
        "table": "capacity,10\nweight,value\n4,5\n7,6\n",
        "lists": "values: 5 6\nweights: 4 7\ncapacity: 10\n",
        "rows": "capacity: 10\n5 4\n6 7\n",
        "counted": "2 10\n5 4\n6 7\n",
    },
    "subset-sum": {
        "table": "target,15\ninvoice,amount\n1,5\n2,10\n",
        "list": "target: 15\n5 10\n",
    },
    "sudoku": {
        "sdk": f"[Puzzle]\n{GRID}",
        "lines": f"{LINE}\n",
        "grids": GRID,
        "lines-and-grids": f"{LINE} easy\n{GRID}",
    },
    "tsp": {
        "tsplib": "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
        "1 0 0\n2 3 4\n3 6 0\nEOF\n",
        "matrix": ",a,b,c\na,0,5,6\nb,5,0,5\nc,6,5,0\n",
        "table": "y,x\n0,0\n4,3\n0,6\n",
        "places": "lat,lon\n0,0\n4,3\n0,6\n",
        "points": "0 0\n3 4\n6 0\n",
    },
}
FORMATS = [(problem, name) for problem, samples in SAMPLES.items() for name in samples]


def instances(problem, text, input_format=None):
    """Read a text, or a `Source`, as `--input` does."""
    known = load(problem)
    source = text if isinstance(text, Source) else Source("f", text)
    options = {parameter.name: parameter.default for parameter in known.parameters}
    options |= {"input": source, "input_format": input_format, "seed": 0}
    return list(known.instances(options, Mode.COUNT))


def outcome(problem, text, input_format=None):
    """The solvers' arguments and the warnings; or None and the refusal."""
    try:
        found = instances(problem, text, input_format)
    except InputError as error:
        return None, [str(error)]
    return [each.args for each in found], [said for each in found for said in each.warnings]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def xlsx_parts(*sheets):
    """The files of a workbook. A sheet is a list of rows; a cell that begins with < is its XML."""

    def cell(value):
        if not isinstance(value, str):
            return "<c/>" if value is None else f"<c><v>{value!r}</v></c>"
        return (
            value if value[:1] == "<" else f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        )

    numbers = range(len(sheets))
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="a" Type="{schema}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{schema}"><sheets>'
        + "".join(f'<sheet name="S{i}" sheetId="{i + 1}" r:id="r{i}"/>' for i in numbers)
        + "</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(
            f'<Relationship Id="r{i}" Type="{schema}/worksheet" Target="worksheets/{i}.xml"/>'
            for i in numbers
        )
        + "</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        "</styleSheet>",
    }
    for i, rows in enumerate(sheets):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        parts[f"xl/worksheets/{i}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return parts


def ods_parts(*sheets):
    """The same for OpenDocument."""

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value!r}"/>'
        text = f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p>'
        return value if value[:1] == "<" else f"{text}</table:table-cell>"

    tables = "".join(
        f'<table:table table:name="S{i}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for i, rows in enumerate(sheets)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "calcext")
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}>{tables}</office:document-content>",
    }
