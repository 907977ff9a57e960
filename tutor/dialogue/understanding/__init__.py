"""What a line of ordinary words asks for. The phrasings are data, in `question_bank/talk`."""
