"""How close two words are in meaning, from WordNet."""
