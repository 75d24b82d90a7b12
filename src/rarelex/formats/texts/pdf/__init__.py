"""The text of a PDF, which knows only where each letter stands: lines, then columns, then paragraphs."""
