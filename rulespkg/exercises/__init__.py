"""Practice questions on every game. The rules in force mark them, and a wrong answer is traced to its slip."""
