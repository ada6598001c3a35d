"""The database. All SQL lives here, and only frozen dataclasses leave."""
