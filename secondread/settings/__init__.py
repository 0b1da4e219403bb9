"""What a lead sets while the server runs, as opposed to the configuration file."""
