"""The organisers' documents."""
