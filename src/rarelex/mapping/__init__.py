"""Two spaces into one."""
