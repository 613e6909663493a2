"""The commands and screens of the `intrigue` edition."""
