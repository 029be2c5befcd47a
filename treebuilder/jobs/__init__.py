"""What a user asks for: the Python interface, which the command line calls too."""
