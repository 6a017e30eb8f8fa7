"""The bytecode that the worker imports from: a trimmed standard library, our own code, and what can come later."""

import io
import json
import marshal
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from zstandard import ZstdCompressor, decompress

from widgets.book.files import digest, write_files, write_whole
from widgets.web.runtime import imports, npm
from widgets.web.runtime.dividing import FIRST, LATER, Division, divide

_HERE = Path(__file__).parent
_MOST_KEPT = {"*.pyc": 1_500, "*.bin": 200, "*.json": 20}  # each edit of a module adds one of each


class Archives(NamedTuple):
    files: dict[str, bytes]  # by name: "code.bin"
    contents: dict[str, list[str]]  # the paths in each archive that on_demand.py reads
    needs: dict[str, list[str]]  # the archives to fetch for a calculator, by its id


def archives(extra: Mapping[str, str], calculators: Mapping[str, str]) -> Archives:
    """Enough for an edition's `extra` files too. `calculators` names their modules. The caller locks the cache."""
    tools = (path.read_bytes() for path in sorted(_HERE.glob("*.*")) if path.is_file())
    store = npm.cache() / f"compiled-{digest(*tools)}"
    store.mkdir(exist_ok=True)
    ours = imports.sources(imports.OURS)
    libraries, later_libraries = imports.sources(imports.LIBRARIES), imports.sources(imports.LATER_LIBRARIES)
    modules = {path: text.encode() for path, text in extra.items() if path.endswith(".py")}

    everything = digest(*(part for entry in (ours | modules).items() for part in entry))
    made = _kept(store / f"{everything}.json", lambda: json.dumps(divide(ours, modules, calculators)).encode())
    division = Division(*json.loads(made))

    steps = {"import_steps.py": f"STEPS = {division.steps!r}".encode()}  # for preparing.py
    sources = (
        libraries | later_libraries | steps | {path: ours[path] for paths in division.paths.values() for path in paths}
    )
    names = {path: f"{digest(path, source)}.pyc" for path, source in sources.items()}
    # Names such as typing.Any are no modules; leaving them out keeps the cached library valid across edits.
    wanted = {
        "standard": [*imports.LIBRARIES, *filter(str.islower, division.first_standard)],
        "later": [*imports.LATER_LIBRARIES, *imports.LATER_CODECS, *filter(str.islower, division.standard)],
    }
    stem = digest(json.dumps(wanted), *libraries.values(), *later_libraries.values())
    parts = {part: store / f"{stem}-{part}.bin" for part in ("boot", "stdlib", LATER)}
    missing = {path: name for path, name in names.items() if not (store / name).is_file()}
    has_library = all(file.is_file() for file in parts.values())
    if missing or not has_library:
        _compile(sources, missing, {} if has_library else wanted, parts)

    def packed(paths: list[str], library: dict[str, bytes]) -> bytes:
        file = store / f"{digest(*library.values(), *(names[path] for path in paths))}.bin"
        return _kept(file, lambda: _packed(library | {path: (store / names[path]).read_bytes() for path in paths}))

    files = {part: parts[part].read_bytes() for part in ("boot", "stdlib")}
    for archive, paths in division.paths.items():
        added = {FIRST: libraries | steps, LATER: later_libraries}.get(archive, {})
        files[archive] = packed([*added, *paths], _unpacked(parts[LATER].read_bytes()) if archive == LATER else {})
    for file in parts.values():
        file.touch()
    for pattern, most in _MOST_KEPT.items():
        for old in sorted(store.glob(pattern), key=lambda path: path.stat().st_mtime)[:-most]:
            old.unlink()
    contents = {archive: list(_unpacked(content)) for archive, content in files.items() if archive != "boot"}
    shipped = {id: module for id, module in calculators.items() if f"{module.replace('.', '/')}.py" in ours}
    rehearsed = store / f"{digest(json.dumps(shipped), *ours.values())}.bin"
    files["ahead"] = _kept(rehearsed, lambda: _rehearse(files, contents, shipped))
    return Archives({f"{archive}.bin": content for archive, content in files.items()}, contents, division.needs)


def _compile(
    sources: dict[str, bytes], missing: dict[str, str], wanted: dict[str, list[str]], parts: dict[str, Path]
) -> None:
    files = {f"source/{path}": source for path, source in sources.items()}
    files["archives/boot/sitecustomize.py"] = (_HERE / "stand_ins.py").read_bytes()
    with _job("compiling", {"standard": [], **wanted, "compile": missing}, files) as job:
        for name in missing.values():
            (job / name).replace(parts["stdlib"].parent / name)
        for part, archive in parts.items():
            if made := sorted((job / part).rglob("*.py*")):
                contents = {file.relative_to(job / part).as_posix(): file.read_bytes() for file in made}
                write_whole(archive, _zipped(contents) if part == "boot" else _packed(contents))


def _rehearse(files: dict[str, bytes], contents: dict[str, list[str]], calculators: dict[str, str]) -> bytes:
    """The archive that ahead.py reads."""
    listing = "\n".join(" ".join([archive, *paths]) for archive, paths in contents.items())
    files = files | {"contents": listing.encode(), "ahead": _packed({})}
    with _job("rehearsing", calculators, {f"archives/{name}": content for name, content in files.items()}) as job:
        return _packed(marshal.loads((job / "known").read_bytes()))


@contextmanager
def _job(module: str, task: object, files: dict[str, bytes]) -> Iterator[Path]:
    """A folder of these files, once a module of ours has done its task there in Pyodide."""
    with tempfile.TemporaryDirectory(dir=npm.cache()) as scratch:
        write_files(Path(scratch), files | {"job.json": json.dumps(task).encode()})
        arguments = str(_HERE / "job.mjs"), str(npm.folder_of(npm.PYODIDE)), scratch, module
        npm.run("node", *arguments, doing="compile the rules for the browser")
        yield Path(scratch)


def _kept(file: Path, make: Callable[[], bytes]) -> bytes:
    """A cached file's content."""
    if not file.is_file():
        write_whole(file, make())
    file.touch()
    return file.read_bytes()


def _packed(files: dict[str, bytes]) -> bytes:
    """Every Python reads version 2 of marshal, and it gives the same bytes for the same files."""
    return ZstdCompressor(17, write_checksum=True).compress(marshal.dumps(files, 2))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return buffer.getvalue()


def _unpacked(packed: bytes) -> dict[str, bytes]:
    files: dict[str, bytes] = marshal.loads(decompress(packed))
    return files
