"""The two archives of bytecode that the worker imports from: a trimmed standard library, and our own code."""

import gzip
import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from widgets.book.files import digest, write_whole
from widgets.web.runtime import imports, npm

_HERE = Path(__file__).parent
_MOST_KEPT = {"*.pyc": 1_500, "*.bin": 20, "*.json": 20}  # each edit of a module adds one of each


def archives(extra: Mapping[str, str]) -> tuple[bytes, bytes]:
    """The standard library and our code, enough for an edition's `extra` files too. The caller locks the cache."""
    tools = (path.read_bytes() for path in sorted(_HERE.glob("*.*")) if path.is_file())
    store = npm.cache() / f"compiled-{digest(*tools)}"
    store.mkdir(exist_ok=True)
    ours, libraries = imports.sources(imports.OURS), imports.sources(imports.LIBRARIES)
    modules = {path: text.encode() for path, text in extra.items() if path.endswith(".py")}

    everything = digest(*(part for entry in (ours | modules).items() for part in entry))
    plan = _kept(store / f"{everything}.json", lambda: json.dumps(imports.reached(ours, modules)).encode())
    paths, standard = json.loads(plan)

    sources = libraries | {path: ours[path] for path in paths}
    names = {path: f"{digest(path, source)}.pyc" for path, source in sources.items()}
    # Names such as typing.Any are no modules; leaving them out keeps the cached library valid across edits.
    wanted = [*imports.LIBRARIES, *(name for name in standard if name.islower())]
    stdlib = store / f"{digest(*wanted, *libraries.values())}.bin"
    missing = {path: name for path, name in names.items() if not (store / name).is_file()}
    if missing or not stdlib.is_file():
        _compile(sources, missing, [] if stdlib.is_file() else wanted, stdlib)
    code = _kept(
        store / f"{digest(*names.values())}.bin",
        lambda: _packed({f"{path}c": store / name for path, name in names.items()}),
    )
    stdlib.touch()
    for pattern, most in _MOST_KEPT.items():
        for old in sorted(store.glob(pattern), key=lambda path: path.stat().st_mtime)[:-most]:
            old.unlink()
    return stdlib.read_bytes(), code


def _compile(sources: dict[str, bytes], missing: dict[str, str], standard: list[str], stdlib: Path) -> None:
    with tempfile.TemporaryDirectory(dir=npm.cache()) as scratch:
        job = Path(scratch)
        for path, source in sources.items():
            (job / "source" / path).parent.mkdir(parents=True, exist_ok=True)
            (job / "source" / path).write_bytes(source)
        (job / "job.json").write_text(json.dumps({"standard": standard, "compile": missing}))
        pyodide = npm.folder_of(npm.PYODIDE)
        npm.run("node", str(_HERE / "compile.mjs"), str(pyodide), scratch, doing="compile the rules for the browser")
        for name in missing.values():
            (job / name).replace(stdlib.parent / name)
        if standard:
            files = sorted((job / "stdlib").rglob("*.pyc"))
            _kept(stdlib, lambda: _packed({file.relative_to(job / "stdlib").as_posix(): file for file in files}))


def _kept(file: Path, make: Callable[[], bytes]) -> bytes:
    """A cached file's content."""
    if not file.is_file():
        write_whole(file, make())
    return file.read_bytes()


def _packed(files: Mapping[str, Path]) -> bytes:
    """A zip file gzipped as a whole: that is smaller than a compressed zip, and the browser unpacks it faster."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, file in files.items():
            archive.writestr(zipfile.ZipInfo(path), file.read_bytes())
    return gzip.compress(buffer.getvalue(), 7, mtime=0)
