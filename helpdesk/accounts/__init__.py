"""Who may sign in, and what other systems may do."""
