"""The book's pages on their way to a reader: tailored to the edition, run, and stored."""
