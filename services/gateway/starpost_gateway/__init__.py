"""The gateway: accounts, the lobby, and the REST and GraphQL APIs."""
