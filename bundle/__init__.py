"""What gets Julepe on to a Windows laptop."""
