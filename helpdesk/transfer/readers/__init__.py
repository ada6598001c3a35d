"""From a file to records. One small reader for each format; they know nothing of the store."""
