"""What the gateway, which takes mail, shares with the reports service, which sends it."""
