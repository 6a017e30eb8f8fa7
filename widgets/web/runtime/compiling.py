"""Runs inside Pyodide, under Node, since only the browser's own Python can write bytecode for it."""

import ast
import contextlib
import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from pathlib import Path

# The standard library imports these inside functions that no calculator calls: debuggers, shells, networks, archives.
_NEVER = """_pyrepl argparse asyncio bz2 code compression concurrent ctypes doctest email getopt gzip http
    importlib.metadata logging lzma multiprocessing pdb pickle platform pydoc socket sqlite3 ssl subprocess sysconfig
    tarfile test tkinter tracemalloc unittest urllib.request webbrowser xml"""


def bytecode(source: bytes, path: str) -> bytes:
    """An unchecked .pyc, which holds no time. The standard library loses its docstrings."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=2 if path.startswith("/lib") else 0)
    return importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def standard_library(wanted: list[str], libraries: str) -> dict[str, bytes]:
    """What start-up and the `wanted` modules import, and what the functions of those may import later."""
    stock = zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))
    sys.path.append(libraries)
    sys.dont_write_bytecode = True

    def load(names: list[str]) -> dict[str, bytes]:
        for name in names:
            with contextlib.suppress(ImportError):  # `from a import b` names an a.b that may be no module
                importlib.import_module(name)
        paths = {name.replace(".", "/") + end for name in sys.modules for end in (".py", "/__init__.py")}
        return {path: stock.read(path) for path in sorted(paths.intersection(stock.namelist()))}

    later = {name for source in load(wanted).values() for name in _imported_by_functions(source)}
    kept = load(sorted(name for name in later if not any(f"{name}.".startswith(f"{no}.") for no in _NEVER.split())))
    built_in = {path for path in kept if FrozenImporter.find_spec(path.removesuffix(".py").replace("/", "."))}
    return {f"{path}c": bytecode(source, f"/lib/{path}") for path, source in kept.items() if path not in built_in}


def _imported_by_functions(source: bytes) -> Iterator[str]:
    for line in source.splitlines():
        if line.startswith(b" ") and line.lstrip().startswith((b"import ", b"from ")):
            with contextlib.suppress(SyntaxError):  # a line of a docstring
                match ast.parse(line.strip().replace(b"(", b"_").replace(b")", b"").rstrip(b",")).body[0]:
                    case ast.Import(names):
                        yield from (alias.name for alias in names)
                    case ast.ImportFrom(str(module), _, 0):
                        yield module


def main(folder: Path) -> None:
    """Do what folder/job.json asks, leaving the results beside it."""
    job = json.loads((folder / "job.json").read_bytes())
    if job["standard"]:
        with zipfile.ZipFile(folder / "stdlib.zip", "w") as archive:
            for path, code in standard_library(job["standard"], str(folder / "source")).items():
                archive.writestr(zipfile.ZipInfo(path), code, zipfile.ZIP_DEFLATED, 9)
    for path, name in job["compile"].items():
        (folder / name).write_bytes(bytecode((folder / "source" / path).read_bytes(), path))


if __name__ == "__main__":
    main(Path("/job"))
