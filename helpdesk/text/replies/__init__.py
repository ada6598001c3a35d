"""Which messages of a solved thread hold its fix. No export marks them."""
