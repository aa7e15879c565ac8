"""What a user can do, one transaction each, and the veiled views that both faces show."""
