"""The site's documents. Each module lists its own in `add_pages`; their templates are apart."""
