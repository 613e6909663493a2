"""Who may come in: accounts, names, passwords, keys, tokens, bans and sign-up."""
