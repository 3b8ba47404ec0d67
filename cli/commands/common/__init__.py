"""What several commands have in common: the parser, options, deal files, front ends and a match's course."""
