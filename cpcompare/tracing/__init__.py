"""Pictures of a search, recorded from the search itself."""
