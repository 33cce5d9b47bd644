"""`similar` and `related`."""
