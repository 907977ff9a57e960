"""Pages for a browser or a printer."""
