"""Real servers, databases and stress runs, which the tests use briefly and the benchmarks at length."""
