"""Guards: rules that come back just before an agent breaks them."""
