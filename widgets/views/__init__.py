"""Results as HTML, SVG, text and pandas tables."""
