"""The source's sample fight: what was rolled and chosen, and its replay under the rules."""
