"""Online matches, apart from any network: invites, stored seat logs, downtime and the operator."""
