"""From a query to its best cases."""
