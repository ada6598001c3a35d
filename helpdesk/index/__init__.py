"""Search structures. They are derived from the store and follow its change log."""
