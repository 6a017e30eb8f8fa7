"""Short names for contents, by which caches and a build's folders tell them apart."""

from hashlib import sha256


def digest(*pieces: str | bytes) -> str:
    hashes = (sha256(piece.encode() if isinstance(piece, str) else piece).digest() for piece in pieces)
    return sha256(b"".join(hashes)).hexdigest()[:20]
