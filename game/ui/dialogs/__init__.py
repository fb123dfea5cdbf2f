"""The dialogs that belong to no feature, and what all dialogs are made of."""
