"""Many random boards at each of several fills."""
