"""The files and mails of the original GalaxyNG server, as text. docs/galaxyng-files.md has them."""
