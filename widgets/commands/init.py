"""`rulebook init`: a commented edition file to start from."""

from importlib.resources import files
from pathlib import Path


def init(path: Path | None) -> None:
    path = path or Path("table.toml")
    try:
        with path.open("xb") as file:
            file.write(files("widgets.editions").joinpath("starter.toml").read_bytes())
    except FileExistsError:
        raise ValueError(
            f"{path} already exists, and is left as it is. Name another: rulebook init other.toml"
        ) from None
    print(f"Wrote {path}. Edit it, then run: rulebook --edition {path}")
