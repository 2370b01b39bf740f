"""OAuth 2: third-party apps sign players in, and never see a password."""
