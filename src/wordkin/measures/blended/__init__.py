"""The lexicon and an embedding together."""
