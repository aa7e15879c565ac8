"""Reading a mage's stats, fields and spells. Nothing here changes a campaign."""
