"""Representational similarity analysis: do a model and the brain hold the same words to be alike?"""
