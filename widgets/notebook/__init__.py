"""The JupyterLab front end: real ipywidgets, and the outputs that chapters store."""
