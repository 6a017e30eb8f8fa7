"""The book's own files: where they are, and what is done to them on the way to a reader."""
