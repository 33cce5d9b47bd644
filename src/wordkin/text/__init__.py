"""Running text as words: tokens, compounds, lemmas and stop words."""
