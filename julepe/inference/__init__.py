"""A beam search from observations to a proposal. It touches no table, lock, disk or clock."""
