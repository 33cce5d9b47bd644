"""Turns texts into vectors, with whatever model or file the user brings."""
