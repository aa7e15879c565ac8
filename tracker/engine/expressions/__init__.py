"""What a ruleset's expressions and texts come to, for one mage."""
