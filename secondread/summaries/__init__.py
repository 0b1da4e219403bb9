"""What only summaries need: approval and the certificate."""
