"""Chooses the senses of words from their context."""
