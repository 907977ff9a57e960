"""For authors: `check`, previews, and drawing sound variants."""
