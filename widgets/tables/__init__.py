"""The chapters' tables and drawings, each a function of the rules in force."""
