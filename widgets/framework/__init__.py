"""How a calculator is declared and run, whichever front end shows it."""
