"""The web screen: pages that call the same core as the chat."""
