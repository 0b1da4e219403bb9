"""The formats that this kind is read from and written to."""
