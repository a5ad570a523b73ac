"""One long count: split into parts, shared among workers, and recorded as it goes."""
