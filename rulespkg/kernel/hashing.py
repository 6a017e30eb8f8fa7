"""For frozen values that rules keep their answers by, and so hash often."""

from typing import Any, TypeVar

T = TypeVar("T")


def hashed_once(cls: type[T]) -> type[T]:
    """Put it above `@dataclass(frozen=True)`."""
    by_fields = cls.__hash__

    def kept_hash(self: Any) -> int:
        kept: int | None = self.__dict__.get("_hash")
        if kept is None:
            kept = self.__dict__["_hash"] = by_fields(self)
        return kept

    def without_hash(self: Any) -> dict[str, object]:
        """Another process hashes text differently."""
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    cls.__hash__, cls.__getstate__ = kept_hash, without_hash  # type: ignore[method-assign]
    return cls
