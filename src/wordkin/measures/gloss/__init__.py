"""The measures that compare definitions."""
