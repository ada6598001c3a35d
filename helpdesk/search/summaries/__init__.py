"""From texts to a few quoted passages."""
