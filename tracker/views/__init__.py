"""What a viewer may know of a campaign: the reader that draws the veil, the records that it gives, and their JSON."""
