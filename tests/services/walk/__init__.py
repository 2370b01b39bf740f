"""Calls every route and GraphQL field as those who must not learn a game's secrets."""
