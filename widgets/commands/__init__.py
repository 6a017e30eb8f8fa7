"""What `rulebook` can do. Each command is imported only when it is run."""
