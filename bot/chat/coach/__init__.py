"""The computer, hints and reviews in the chat."""
