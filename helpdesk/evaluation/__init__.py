"""Compares the methods on questions whose right cases are known, through the code that answers customers."""
