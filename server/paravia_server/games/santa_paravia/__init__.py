"""Santa Paravia's commands, screens and art."""
