"""The HTTP service: the API, the gateway's routes and the page. Nothing is stored, and no body is logged."""
