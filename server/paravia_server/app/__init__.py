"""Starting and stopping the server, with its logs, metrics and the operator's socket."""
