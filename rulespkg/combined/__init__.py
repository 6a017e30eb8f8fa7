"""Our rulings where pathFinal Fantasy and the three-action hybrid meet."""
