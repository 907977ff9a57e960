"""What a typed line means, and the conversation about one question. No I/O, no clock."""
