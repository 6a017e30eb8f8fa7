"""What every game shares: dice, exact odds, derivations, rulings and layering."""
