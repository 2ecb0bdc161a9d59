"""Running a table on this machine: its servers, its terminal, and keeping the laptop fit for it."""
