"""Finds personal data and secrets in text, and masks them."""
