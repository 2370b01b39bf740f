"""The games that come with Starpost, one package each."""
