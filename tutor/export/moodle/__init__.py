"""Questions for Moodle's question bank."""
