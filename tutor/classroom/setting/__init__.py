"""Setting a paper: from a quiz file to what students see and the key that marks it."""
