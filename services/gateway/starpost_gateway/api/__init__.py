"""How one declared operation becomes both a REST route and a GraphQL field."""
