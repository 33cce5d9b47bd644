"""Runs a measure over many terms: pairs, matrices and nearest neighbours."""
