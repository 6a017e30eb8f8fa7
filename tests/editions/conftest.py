import pytest

from widgets.editions import edition
from widgets.editions.reading import read_edition


@pytest.fixture
def play(tmp_path):
    """Follow the edition in this TOML text until the test ends."""

    def use(text, *layers):
        file = tmp_path / "table.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        edition.use(read_edition(file, layers))
        return edition.current()

    yield use
    edition.use(edition.STANDARD)
