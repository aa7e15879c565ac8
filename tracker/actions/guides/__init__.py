"""What a face offers the user next, worked out here so that no face has to know the game."""
