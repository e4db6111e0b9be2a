"""Generates docs/pictures/, and the cards with their pictures."""
