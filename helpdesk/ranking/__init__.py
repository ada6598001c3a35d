"""From a question to its best cases."""
