"""From cases to groups with labels."""
