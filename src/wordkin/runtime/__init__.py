"""Plumbing that knows nothing of words: kernels, the cache, threads, files and array helpers."""
