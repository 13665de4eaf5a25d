"""The language server. `server` speaks the protocol, `schedule` says when to scan, and `scanning` does it."""
