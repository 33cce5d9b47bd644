"""Results as text, charts and a page."""
