title: The Rulebook
