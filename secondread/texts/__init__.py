"""What every checked text needs, be it a summary or an answer: approval and the certificate."""
