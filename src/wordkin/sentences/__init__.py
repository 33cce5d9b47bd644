"""Scores phrases and sentences."""
