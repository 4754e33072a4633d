"""Masks a request to a model, sends it on, and restores the reply. See docs/gateway.md.

`relay` and `ask` are the two ways in. `outgoing` masks and `incoming` restores. What differs between the
providers' APIs is in `dialects`.
"""
