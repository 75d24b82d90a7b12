"""Arguments, progress and printing: the only code that prints or exits."""
