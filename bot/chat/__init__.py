"""What every handler uses: dispatch, the visit, navigation, prompts and rate limits."""
