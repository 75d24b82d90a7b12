"""From verdicts, which are about pairs, to a termbase's entries, which are about concepts."""
