"""The two archives of bytecode that the worker imports from: a trimmed standard library, and our own code."""

import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from widgets.web.runtime import imports, npm

_HERE = Path(__file__).parent
_MOST_KEPT = 3_000  # cached files; each edit of a module adds one


def digest(*parts: bytes | str) -> str:
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


def archives(extra: Mapping[str, str]) -> tuple[bytes, bytes]:
    """The standard library and our code, enough for an edition's `extra` files too. The caller locks the cache."""
    store = npm.cache() / f"compiled-{digest(npm.PYODIDE.integrity, (_HERE / 'compiling.py').read_bytes())}"
    store.mkdir(exist_ok=True)
    ours, libraries = imports.sources(imports.OURS), imports.sources(imports.LIBRARIES)
    modules = {path: text.encode() for path, text in extra.items() if path.endswith(".py")}

    plan = store / f"{digest(*(part for entry in (ours | modules).items() for part in entry))}.json"
    if not plan.is_file():
        plan.with_suffix(".part").write_text(json.dumps(imports.reached(ours, modules)))
        plan.with_suffix(".part").replace(plan)
    paths, standard = json.loads(plan.read_bytes())

    sources = libraries | {path: ours[path] for path in paths}
    names = {path: f"{digest(path, source)}.pyc" for path, source in sources.items()}
    # Names such as typing.Any are no modules; leaving them out keeps the cached library valid across edits.
    wanted = [*imports.LIBRARIES, *(name for name in standard if name.islower())]
    stdlib = store / f"{digest(*wanted, *libraries.values())}.zip"
    missing = {path: name for path, name in names.items() if not (store / name).is_file()}
    if missing or not stdlib.is_file():
        _compile(sources, missing, [] if stdlib.is_file() else wanted, stdlib)
    built = stdlib.read_bytes(), _zipped({f"{path}c": (store / name).read_bytes() for path, name in names.items()})
    for old in sorted(store.iterdir(), key=lambda path: path.stat().st_mtime)[:-_MOST_KEPT]:
        old.unlink()
    return built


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
            (job / "stdlib.zip").replace(stdlib)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
