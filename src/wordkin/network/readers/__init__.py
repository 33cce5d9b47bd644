"""One reader for each format. All of them produce a `Source`."""
