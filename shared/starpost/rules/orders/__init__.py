"""Orders declared once: each declaration yields a parser, a writer, a schema and help."""
