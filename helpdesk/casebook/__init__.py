"""What agents do to cases: editing, merging, reviewing, and keeping synonyms."""
