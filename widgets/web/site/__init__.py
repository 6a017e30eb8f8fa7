"""The published book: staging the chapters, Jupyter Book, our theme, search, and a local server."""
