"""Small examples for the primer."""
