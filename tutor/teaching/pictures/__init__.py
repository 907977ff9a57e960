"""Pictures of an update, as data, each with sentences that say the same."""
