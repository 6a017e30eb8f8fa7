"""One character against one monster, so that sets of rules can be weighed against each other."""
