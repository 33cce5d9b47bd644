"""Feature spaces: a row of numbers for each word, from a file or from WordNet."""
