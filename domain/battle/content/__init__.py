"""What particular skills and traits do."""
