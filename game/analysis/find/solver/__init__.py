"""What all questions share: cells as variables, a rule as clauses, and a worker's turns."""
