"""From a question to its answer. `pipeline` is the whole way, and `methods` says which stages walk it."""
