"""Reproductions of the two papers, beside the figures that they print."""
