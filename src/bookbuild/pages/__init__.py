"""What a page says: its syntax, and the rules that it must keep."""
