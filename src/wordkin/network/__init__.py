"""Readers turn a wordnet or taxonomy into one immutable set of arrays, in which terms are looked up."""
