"""Decision processes, in which an action also changes what can be done next."""
