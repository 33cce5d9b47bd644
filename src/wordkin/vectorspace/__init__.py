"""Senses and words as vectors: how they are built, stored, pooled and read from files."""
