"""The static front end: prerendered forms, and the Python that answers them in the browser."""
