"""Measurements on public collections. See docs/figures.md."""
