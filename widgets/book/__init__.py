"""The book's own files: where they are, and how to read them."""
