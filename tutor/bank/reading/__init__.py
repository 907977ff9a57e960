"""From a file's bytes to text of the right shape. Only this needs PyYAML and pydantic."""
