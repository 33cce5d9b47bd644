"""Maps items to labels, each of which may be a word, a phrase, a sentence or a sense."""
