"""What customers ask and vote, what agents confirm, and what both show."""
