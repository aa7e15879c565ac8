"""The rulesets at hand: listing, forking, checking, reading and trying them."""
