"""Vector code that steps cells, generated for the rule in hand."""
