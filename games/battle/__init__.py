"""What Versus and the climb share."""
