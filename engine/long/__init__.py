"""Long nardy: many positions at a time, as arrays."""
