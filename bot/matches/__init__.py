"""Live matches, whatever screen shows them: starting, acting, deadlines and finishing."""
