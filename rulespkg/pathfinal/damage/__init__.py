"""What pathFinal Fantasy changes about a hit: elements, interactions, physElemental damage and Guard."""
