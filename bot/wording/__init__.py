"""The sentences and terms that both screens use. A screen passes in its own `Markup`."""
