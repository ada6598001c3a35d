"""Into and out of the base: imports, exports and backups."""
